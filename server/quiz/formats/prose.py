"""Foreign plain text as Markdown that shows the same characters, with its formulas typeset."""

import re
from collections.abc import Callable, Iterator
from unicodedata import normalize

# No opener may recur inside a match, so that unclosed ones cost linear time.
_FORMULA = re.compile(
    r"""
      \\\((?P<round>(?:(?!\\\(|\n\s*\n).)+?)\\\)
    | (?<!\\)\\\[(?P<square>(?:(?!(?<!\\)\\\[|\n\s*\n).)+?)\\\]
    | \[tex\](?P<tagged>(?:(?!\[tex\]).)+?)\[/tex\]
    | (?<![\\$])\$\$(?P<double>(?:(?!\$\$|\n\s*\n).)+?)\$\$
    | (?<![\\$0-9A-Za-z])\$(?P<single>(?:\\.|[^$\\\n])+)\$(?![0-9$])
    """,
    re.VERBOSE | re.DOTALL,
)
_SURELY_TEX = re.compile(r"\\[A-Za-z]{2}|\^|_[{0-9]|^ [A-Za-z](?: ?[=<>+] ?\w+)* $")
# A link is stopped at its closing bracket, since an escaped opening one can start a formula.
_SPECIAL = re.compile(
    r"(?P<blank> _+)|[\\`$]|(?<! )\*|\*(?! )|\](?=[(:])"
    r"|(?<![^\W_])_|_(?![^\W_])|<(?=[\w/!?]|$)|&(?=#?\w+;)|~(?=~)|(?<=~)~"
)
_BLOCK_START = re.compile(
    r"^(?:(?=#+(?:\s|$)|>|_|[-+*](?:\s|$)|[-=:|][-=:| ]*$)|\d{1,9}(?=[.)](?:\s|$))|\[[ xX?](?=\]))"
)
_WRAPPED = re.compile(r"(?m)^(?=(?:\S+ ){2})([^\n=(){};]*(?:[^\W\d]|,)) ?\n(?=[a-zà-ÿ][^\n=(){};]*$)")
_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_NEWLINE = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_CODE = re.compile(r"(^[ \t]*+```(?:(?!```).)*+```|`[^`\n]++`)", re.MULTILINE | re.DOTALL)
_LINE_END = re.compile(r"(?<=[^\s\\]) ?\n(?=[^\sa-zà-ÿ|])")

BREAK = "\\\n"


def printable(text: str) -> str:
    """The text with one kind of line end and of accent, and without control characters."""
    return normalize("NFC", _UNPRINTABLE.sub("", _NEWLINE.sub("\n", text)))


def formulas(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Each formula's start, end and TeX, and whether it is displayed. Prices are not formulas."""
    position = 0
    while match := _FORMULA.search(text, position):
        style = str(match.lastgroup)
        tex = match[style]
        if style == "single" and not _SURELY_TEX.search(tex):
            after = text[match.end() : match.end() + 1]
            # "$a + $b" is code or money, while "$n$th" is a formula.
            if tex != tex.strip() or (after.isalpha() and not (tex[-1].isalnum() or tex[-1] in ")}")):
                position = match.start() + 1
                continue
        position = match.end()
        if not tex.strip():
            continue
        # Moodle's older TeX filter used $$ in mid-sentence, where a display would break the line.
        displayed = style == "square" or (style == "double" and ("\\begin" in tex or "\n" in tex))
        if style == "double" and not displayed:
            before = text[max(0, match.start() - 1) : match.start()]
            after = text[match.end() : match.end() + 1]
            displayed = before in ("", "\n", ">") and after in ("", "\n", "<")
        yield match.start(), match.end(), tex, displayed


def formula(tex: str, displayed: bool, before: str = "", after: str = "") -> str:
    """One formula in Markdown, on one line, given the characters that will stand next to it."""
    tex = " ".join(re.sub(r"(?<!\\)%[^\n]*\n", " ", tex.strip()).split())
    if (len(tex) - len(tex.rstrip("\\"))) % 2:
        tex += " {}"
    if "$" in tex or before == "$" or before.isdigit() or after.isdigit():
        return rf"\[ {tex} \]" if displayed else rf"\({tex}\)"
    return f"$${tex}$$" if displayed else f"${tex}$"


def escaped(text: str) -> str:
    """Text that stays text inside a line of Markdown."""
    # Underscores after a space can open emphasis but never close it, so a blank to fill stays readable.
    return _SPECIAL.sub(lambda match: match["blank"] or f"\\{match[0]}", text)


def line_start(line: str, mark: str = "\\") -> str:
    """An escaped line, kept from starting a list, a heading or a quotation."""
    return _BLOCK_START.sub(lambda match: match[0] + mark, line, count=1)


def from_plain(text: str) -> str:
    # Text copied from a page may have no-break spaces throughout, and would not wrap on a phone.
    text = printable(text).replace("\xa0", " ").strip()
    if "\n" in text:
        text = _WRAPPED.sub(r"\1 ", text)
    paragraphs = re.split(r"\n\s*\n", _with_formulas(text, escaped))
    return "\n\n".join(BREAK.join(map(_line, paragraph.split("\n"))) for paragraph in paragraphs)


def from_markdown(text: str) -> str:
    """Markdown as it is, but for formulas and for line ends, which its authors mostly mean as breaks."""
    parts = _CODE.split(printable(text).strip())
    parts[::2] = (_LINE_END.sub("  \n", _with_formulas(part, str, _is_maths)) for part in parts[::2])
    return "".join(parts)


def _is_maths(source: str) -> bool:
    """In Markdown, \\[1\\] is an escaped pair of brackets."""
    return not source.startswith("\\[") or source[2].isspace() or bool(re.search(r"[\\^=]", source[2:-2]))


def _with_formulas(text: str, between: Callable[[str], str], counts: Callable[[str], bool] = bool) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, tex, displayed in formulas(text):
        if not counts(text[start:end]):
            continue
        if start > position:
            pieces.append(between(text[position:start]))
        pieces.append(formula(tex, displayed, pieces[-1][-1:] if pieces else "", text[end : end + 1]))
        position = end
    return "".join([*pieces, between(text[position:])])


def _line(line: str) -> str:
    # Markdown drops indentation, which a program in a question needs.
    words = line.strip()
    indent = line[: len(line) - len(line.lstrip())].expandtabs(4)
    return "&nbsp;" * len(indent) + line_start(words)
