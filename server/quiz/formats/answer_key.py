"""An answer key that follows its questions, as in a printed test."""

import re
from dataclasses import dataclass, field

_HEADING = re.compile(
    r"\W{0,8}(?:(?P<key>(?:answer )?key|answer sheet)|(?:correct )?answers|solutions)\b"
    r"(?: ?\([^()]*\))?[\s*_:]*(?P<rest>.*)",
    re.IGNORECASE,
)
_NUMBER = r"(?:Q(?:uestion)? ?)?(\d{1,4})"
_SHORT = re.compile(rf"{_NUMBER}\s*+[.):=–-]?\s*+\(?([A-Za-z](?:(?:, ?| and )[A-Za-z]\b)*)\b[\s.),;|·•]*+")
_LONG = re.compile(rf"{_NUMBER}\s*+[.):–-]\s*+(?i:answer: *)?(.*[^?])$")
_LETTER = re.compile(r"\(?[A-Za-z](?:[.)]| [-–—(]|$)")
_ROW = re.compile(rf"\|\s*+{_NUMBER}\.?\s*+\|([^|]+)\|([^|]*)\|?")


@dataclass
class Entry:
    line: int
    number: int
    key: str
    explanation: list[str] = field(default_factory=list)


def split(text: str) -> tuple[str, list[list[Entry]]]:
    """The text with its answer keys' lines left blank, and the entries of each key."""
    lines, keys, row = text.split("\n"), [], 0
    while row < len(lines):
        heading = _HEADING.match(lines[row])
        entries, stop = _entries(lines, row, heading) if heading else ([], row)
        if entries:
            keys.append(entries)
            lines[row:stop] = [""] * (stop - row)
        row = stop if entries else row + 1
    return "\n".join(lines), keys


def _entries(lines: list[str], start: int, heading: re.Match[str]) -> tuple[list[Entry], int]:
    entries = _short(start, heading["rest"])
    if heading["rest"] and not entries:
        return [], start
    for row in range(start + 1, len(lines)):
        words = lines[row].replace("**", "").strip()
        found = _short(row, words)
        if not found and (cells := _ROW.fullmatch(words)):
            found = [Entry(row + 1, int(cells[1]), cells[2].strip(), [cells[3].strip()])]
        # A table's head, or the name of a part.
        if not found and (
            (words.startswith("|") and not entries) or re.match(r"#+ (?:Part|Section)\b", words)
        ):
            continue
        # Under a bare "Answers:", "1. Paris" is an option.
        if (
            not found
            and (long := _LONG.match(words))
            and (entries or heading["key"] or _LETTER.match(long[2]))
        ):
            found = [Entry(row + 1, int(long[1]), long[2])]
        if found and not (entries and found[0].number == 1):
            entries += found
        elif words and not found and entries and (lines[row][0].isspace() or words.startswith("Explanation")):
            entries[-1].explanation.append(re.sub(r"^(?:[-•] )?(?:Explanation: *)?", "", words, count=1))
        elif words:
            return entries, row
    return entries, len(lines)


def _short(row: int, words: str) -> list[Entry]:
    """The entries of a line such as "1-B, 2-A"."""
    entries, position = [], 0
    while match := _SHORT.match(words, position):
        entries.append(Entry(row + 1, int(match[1]), match[2]))
        position = match.end()
    return entries if position == len(words) else []
