"""How typed lists show which lines are options, and which options are right."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

Line = tuple[int, str]

_TICK = "[✓✔☑✅🗸][\ufe0e\ufe0f]?"
_BULLET = "[-–•◦▪‣○●·\uf0b7\uf0a7]"
LABEL = re.compile(
    rf"\s*+(?:{_BULLET}\s*+)?(?P<mark>{_TICK}|\*|\[[xX]\])?\s*+(?:\[ \]\s*)?\(?(?P<letter>[A-Za-z])"
    r"(?P<close>\.?\)|\.(?![A-Za-z]\.)|:| [-–](?= \D)|[．）、])(?P<space>\s*)(?P<text>.*)"
)
_BULLETED = re.compile(rf"\s*(?:{_BULLET}|\*(?=\s)|\d{{1,2}}[.)](?=\s))\s*(\S.*)")
_TICKED = re.compile(rf"^(?:{_TICK}|\[[xX]\])|(?:{_TICK}|\((?i:correct|correct answer|right answer)\))$")


def lettered(text: str) -> list[Line]:
    """The numbered lines of the text, with each option on a line of its own behind a letter."""
    lines = list(enumerate(text.split("\n"), 1))
    if not any(match and match["letter"] in "Aa" for match in (LABEL.match(line) for _, line in lines)):
        return _with_letters(lines)
    spread = []
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=True):
        parts = [line] if LABEL.match(following) and following.strip()[:1] in "Bb" else _side_by_side(line)
        spread += [(number, part) for part in parts]
    return spread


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
        words = line.strip()
        asks = words.endswith(("?", ":", "…", "...", "？"))
        bulleted = _BULLETED.match(line)
        following = lines[index + 1][1].strip() if index + 1 < len(lines) else ""
        if not words:
            count = -1 if bare and count > 0 else count
        elif count >= 0 and count < 26 and not asks and (bulleted or (bare and not re.match(r"\w+:", words))):
            line = f"{ascii_uppercase[count]}) {bulleted[1] if bulleted else words}"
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
    ticked = [
        bool(_TICKED.search(text)) or mark not in ("", "*") for text, mark in zip(texts, marks, strict=True)
    ]
    if any(ticked):
        return [_TICKED.sub("", text).strip() for text in texts], ticked
    starred = [mark == "*" for mark in marks]
    # A star before every option is a bullet.
    if any(starred) and not all(starred):
        return texts, starred
    starred = [len(text) > 1 and "*" in (text[0], text[-1]) and text.count("*") == 1 for text in texts]
    if not stars or all(starred):
        return texts, [False] * len(texts)
    return [text.strip("* ") if star else text for text, star in zip(texts, starred, strict=True)], starred
