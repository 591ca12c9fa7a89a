"""How typed lists show which lines are options, and which options are right."""

import re
from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase

from . import words

Line = tuple[int, str]

_TICK = "[✓✔☑✅🗸][\ufe0e\ufe0f]?"
_BULLET = "[-–•◦▪‣○●·\uf0b7\uf0a7]"
LABEL = re.compile(
    rf"\s*+(?:{_BULLET}\s*+)?(?P<mark>{_TICK}|\*|\[[xX]\])?\s*+(?:\[ \]\s*)?(?i:option )?"
    r"\(?(?P<letter>[A-Za-z])"
    r"(?P<close>\.?\)|\.(?![A-Za-z]\.)|:| [-–](?= \D)|[．）、])(?P<space>\s*)(?P<text>.*)",
    re.DOTALL,
)
DECORATION = r"[^\w`~\n]{0,8}"
_KEY = re.compile(
    rf"{DECORATION}(?:{words.KEY}|key)\**\s*[:：]\**\s*(.*)"
    # Without a colon, or after a word that may start an explanation, only a letter is a key.
    r"|(?:(?:the )?(?:correct |right )?(?:answer|ans)|(?:the )?correct (?:option|choice)|solution)"
    r"(?: is)?(?:[.:]\s*|\s+(?:[-–=]\s*)?)(\(?[A-Z](?:\.?$|\).*))",
    re.IGNORECASE,
)
_BULLETED = re.compile(rf"\s*(?:{_BULLET}|\*(?=\s)|\d{{1,2}}[.)](?=\s))\s*(\S.*)")
_RIGHT = "(?i:correct|correct answer|right answer)"
_TICKED = re.compile(rf"^(?:{_TICK}|\[[xX]\])|(?:{_TICK}|(?<=\w )√|[(\[]{_RIGHT}[)\]]|(?:<-+|←) ?{_RIGHT})$")
# A* is an algorithm and a grade.
_STARRED = re.compile(r"\*[^*]+|(?!(?:ID|SM)?A\*)[^*]+\*|[^*]+ \*\*")
_CROSSED = re.compile("^[❌✗✘]|[❌✗✘]$")
_NEXT_COLUMN = re.compile(r"(?:\t|  )(?=\*?\(?[B-Hb-h][.)]\s)")


def key_in(line: str) -> str:
    """What a line such as "Answer: B" gives as the key."""
    key = _KEY.match(line.strip())
    return (key[1] or key[2] or "") if key else ""


def lettered(lines: list[Line]) -> list[Line]:
    """The lines, with each option on one of its own behind a letter."""
    spread = []
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=True):
        spread += [(number, part) for part in _parts(line, following)]
    if not any(_letter(line) == "A" for _, line in spread):
        return _with_letters(lines)
    runs = groupby(spread, lambda line: _letter(line[1]) not in ("", "Q"))
    return [line for labelled, run in runs for line in (_across_columns(list(run)) if labelled else run)]


def _letter(line: str) -> str:
    return label["letter"].upper() if (label := LABEL.match(line)) else ""


def _parts(line: str, following: str) -> list[str]:
    if "\n" in line:
        return [line]
    stem, mark, rest = line.partition("? ")
    if (
        mark
        and _letter(line) in ("", "Q")
        and not _letter(following)
        and len(options := _side_by_side(rest)) > 1
    ):
        return [f"{stem}?", *options]
    return [line] if _letter(following) == "B" else _side_by_side(line)


def _across_columns(run: list[Line]) -> list[Line]:
    """Options that were set in columns, in their order, if every letter is there once."""
    cells = [(number, cell) for number, line in run for cell in _NEXT_COLUMN.split(line) if cell.strip()]
    if len(cells) > len(run):
        cells.sort(key=lambda cell: _letter(cell[1]))
        if [_letter(cell) for _, cell in cells] == list(ascii_uppercase[: len(cells)]):
            return cells
    return run


def _side_by_side(line: str) -> list[str]:
    first = LABEL.match(line)
    if not first or first["letter"] not in "Aa":
        return [line]
    parts = []
    letter = first["letter"]
    while letter not in "Zz":
        letter = chr(ord(letter) + 1)
        cut = re.search(rf"\s(?=\*?\(?{letter}{re.escape(first['close'])}\s)", line)
        if not cut:
            break
        parts.append(line[: cut.start()])
        line = line[cut.end() :]
    return [*parts, line]


def _with_letters(lines: list[Line]) -> list[Line]:
    """Copying from a slide drops automatic letters, and leaves bullets, numbers or bare lines."""
    result: list[Line] = []
    count = -1
    bare = False
    for index, (number, line) in enumerate(lines):
        said = line.strip()
        asks = said.endswith(("?", ":", "…", "...", "？"))
        bulleted = _BULLETED.match(line)
        following = lines[index + 1][1].strip() if index + 1 < len(lines) else ""
        if not said:
            count = -1 if bare and count > 0 else count
        elif key_in(line):
            count = -1
        elif count >= 0 and count < 26 and not asks and (bulleted or (bare and not re.match(r"\w+:", said))):
            line = f"{ascii_uppercase[count]}) {bulleted[1] if bulleted else said}"
            count += 1
        else:
            count, bare = 0, asks and bool(following) and not _BULLETED.match(following)
        result.append((number, line))
    return result


def ticks(
    labels: Sequence[re.Match[str] | None], texts: Sequence[str], *, stars: bool = True
) -> tuple[list[str], list[bool]]:
    """The options without their marks, and which are marked right."""
    marks = [label["mark"] or "" if label else "" for label in labels]
    texts = [text.strip() for text in texts]
    bold = [bool(re.fullmatch(r"\*\*[^*]+\*\*", text)) for text in texts]
    texts = [text[2:-2] if is_bold else text for text, is_bold in zip(texts, bold, strict=True)]
    ticked = [
        bool(_TICKED.search(text)) or mark not in ("", "*") for text, mark in zip(texts, marks, strict=True)
    ]
    if any(ticked):
        return [_CROSSED.sub("", _TICKED.sub("", text)).strip() for text in texts], ticked
    if stars and any(bold) and not all(bold):
        return texts, bold
    starred = [mark == "*" for mark in marks]
    # A star before every option is a bullet.
    if any(starred) and not all(starred):
        return texts, starred
    starred = [bool(_STARRED.fullmatch(text)) for text in texts]
    if not stars or all(starred):
        return texts, [False] * len(texts)
    return [text.strip("* ") if star else text for text, star in zip(texts, starred, strict=True)], starred
