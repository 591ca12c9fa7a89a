"""Cuts GIFT into questions and answers.

Real banks leave `{ } = ~ #` unescaped in formulas, code and prose, and drop or add blank lines. So
structure is looked for in a mask of the text, in which whatever cannot be structure is blotted out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from .prose import formulas

_ESCAPE = re.compile(r"\\[\\:#={}~]|&#\w+;")
_PROTECTED = re.compile(
    r"""
      (?P<fence>```(?:(?!```|\n\s*::).)*```)
    | `[^`\n]+`
    | <[A-Za-z][A-Za-z0-9]*(?:\s+[-:\w]+\\?=(?:"[^"<]*"|'[^'<]*'))+\s*/?>
    """,
    re.VERBOSE | re.DOTALL,
)
_CROSSES_ANSWERS = re.compile(r"\s~[^\s,]|\s[~=]\s*[$`]+$|\n\s*~|\{\s*[=~#]")
_TITLE = re.compile(r"\s*::((?:(?!::|\n\s*\n|\{\s*[=~\n]).)*)::", re.DOTALL)
_CATEGORY = re.compile(r"\s*\$CATEGORY\s*:(.*)", re.IGNORECASE)
_TOKEN = re.compile(r"[{}]|\n(?=[^\S\n]*(?:\n|::|(?i:\$CATEGORY\s*:)))")
_BRACE_OR_TITLE = re.compile(r"[{}]|\n[^\S\n]*::")
_ANSWERS = re.compile(r"\s*(?:[=~#]|(?i:T|F|TRUE|FALSE)\s*[#}])|[^{}]*\s~")
_EMPTY = re.compile(r"\s*\}[^\S\n]*(?:\n|\Z)")
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True)
class Span:
    """A stretch of the file, with its mask."""

    text: str
    mask: str

    def __getitem__(self, part: slice) -> "Span":
        return Span(self.text[part], self.mask[part])

    def strip(self) -> "Span":
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def partition(self, separator: str) -> tuple["Span", "Span | None"]:
        at = self.mask.find(separator)
        return (self, None) if at < 0 else (self[:at].strip(), self[at + len(separator) :].strip())


@dataclass
class Question:
    line: int
    category: str
    comments: list[str] = field(default_factory=list)
    name: str = ""
    before: str = ""
    answers: Span | None = None
    after: str = ""
    fault: str = ""


def questions(source: str) -> Iterator[Question]:
    lines = source.split("\n")
    comments = _take_comments(lines)
    numbers = [number for number in range(len(lines)) if number not in comments]
    text = "\n".join(lines[number] for number in numbers)
    whole = Span(text, masked(text))
    category = ""
    position = counted = row = 0
    previous = -1
    while (position := _skip_space(text, position)) < len(text):
        if match := _CATEGORY.match(text, position):
            category, position = match[1].strip(), match.end()
            continue
        name = ""
        start = position
        if match := _TITLE.match(whole.mask, position):
            name, position = text[match.start(1) : match.end(1)].strip(), match.end()
        end, groups, fault = _block(whole.mask, position, titled=bool(match))
        for first, last, inside in _parts(whole.mask, position, end, groups):
            at = start if first == position else _skip_space(text, first)
            row, counted = row + text.count("\n", counted, at), at
            notes = [comments[n] for n in range(previous + 1, numbers[row]) if n in comments]
            previous = numbers[row]
            question = Question(previous + 1, category, notes, name, text[first:last])
            name = ""
            if fault and last == end:
                question.fault = fault
            elif len(inside) > 1:
                question.fault = "It has several gaps, and an item takes one answer. Make each a question."
            elif inside:
                opening, closing = inside[0]
                question.before, question.after = text[first:opening], text[closing + 1 : last]
                question.answers = whole[opening + 1 : closing].strip()
            yield question
        position = end


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _take_comments(lines: list[str]) -> dict[int, str]:
    comments = {}
    fenced = False
    for number, line in enumerate(lines):
        words = line.strip()
        if words.count("```") % 2:
            fenced = not fenced
        elif not words or words.startswith("::"):
            fenced = fenced and not words
        elif words.startswith("//") and not fenced:
            comments[number] = words
    return comments


def masked(text: str) -> str:
    mask = _ESCAPE.sub(lambda match: "x" * len(match[0]), text)
    mask = _blotted(mask, [match.span() for match in _PROTECTED.finditer(mask)])
    return _blotted(mask, [(start, end) for start, end, _, _ in formulas(mask)])


def _blotted(mask: str, spans: list[tuple[int, int]]) -> str:
    pieces = []
    position = 0
    for start, end in spans:
        inside = mask[start:end]
        if inside.count("{") == inside.count("}") and not _CROSSES_ANSWERS.search(inside):
            pieces += [mask[position:start], "x" * (end - start)]
            position = end
    return "".join([*pieces, mask[position:]])


def _block(mask: str, start: int, *, titled: bool) -> tuple[int, list[tuple[int, int]], str]:
    """Where the block that starts here ends, its outermost pairs of braces, and any fault in them."""
    groups: list[tuple[int, int]] = []
    depth = opening = following = 0
    ahead, brace = -1, ""
    answered = stray = False
    end = len(mask)
    for token in _TOKEN.finditer(mask, start):
        at = token.start()
        if token[0] == "{":
            opening, depth = opening if depth else at, depth + 1
        elif token[0] == "}":
            stray = stray or (not depth and not answered)
            if depth == 1:
                groups.append((opening, at))
                answered = answered or _holds_answers(mask, opening)
            depth = max(0, depth - 1)
        elif at >= following:
            following = _skip_space(mask, at)
            if at >= ahead and (depth or titled):
                found = _BRACE_OR_TITLE.search(mask, at)
                ahead, brace = (found.start(), found[0]) if found else (len(mask), "")
            if _CATEGORY.match(mask, following):
                goes_on = False
            elif depth:
                goes_on = brace == "}"
            else:
                # A blank line inside a question: before its answers, or between a title and its answers.
                goes_on = not answered and (brace if titled else mask[following : following + 1]) == "{"
            if not goes_on:
                end = at
                break
    if depth:
        return end, groups, "A { is never closed. Add the }, or write \\{ for a brace in the text."
    if stray and not answered:
        return end, groups, "A } has no { before it. Add the {, or write \\} for a brace in the text."
    return end, groups, ""


def _holds_answers(mask: str, opening: int) -> bool:
    return bool(_ANSWERS.match(mask, opening + 1) or _EMPTY.match(mask, opening + 1))


def _parts(
    mask: str, start: int, end: int, groups: list[tuple[int, int]]
) -> Iterator[tuple[int, int, list[tuple[int, int]]]]:
    """The questions in a block, which holds several if blank lines were left out."""
    answers = [group for group in groups if _holds_answers(mask, group[0])] or groups
    inside: list[tuple[int, int]] = []
    for group, following in pairwise(answers):
        inside.append(group)
        newline = mask.find("\n", group[1], following[0])
        rest = mask[group[1] + 1 : newline].strip() if newline >= 0 else None
        if rest is not None and (not rest or rest[-1] in ".?!;") and _holds_answers(mask, group[0]):
            yield start, newline, inside
            start, inside = newline, []
    yield start, end, inside + answers[-1:]


def answers(block: Span) -> tuple[list[tuple[str, Span]], bool]:
    """Each answer with its sign, and whether an unescaped sign had to be judged by its place."""
    mask = block.mask
    signs = [match.start() for match in re.finditer("[=~]", mask)]
    on_lines = [match.end() - 1 for match in re.finditer(r"^[^\S\n]*[=~]", mask, re.MULTILINE)]
    one_a_line = len(on_lines) > 1
    starts = set(on_lines)
    spaced = any(mask[at - 1].isspace() for at in signs if at)

    def firm(at: int) -> bool:
        before, after = mask[at - 1 : at], mask[at + 1 : at + 2]
        if at in starts or re.match(r"%-?[\d.]+%", mask[at + 1 : at + 12]):
            return True
        if one_a_line:
            about = mask[at] == "~" and after.isdigit() and any(map(str.isalpha, mask[max(0, at - 3) : at]))
            return before.isspace() and not after.isspace() and after != "=" and not about
        if mask[at] == "~":
            return True
        if not before.isspace():
            return not spaced and before not in "<>!="
        return after != "=" and (not after.isspace() or mask[1:2].isspace())

    chosen = [at for at in signs if firm(at)]
    if not any(mask[at] == "=" or re.match(r"\s*%\d", mask[at + 1 : at + 9]) for at in chosen):
        chosen = on_lines if one_a_line else signs
    cuts = zip(chosen, [*chosen[1:], len(mask)], strict=False)
    found = [(mask[start], block[start + 1 : end].strip()) for start, end in cuts]
    if unsigned := block[: chosen[0] if chosen else len(mask)].strip().text:
        found.insert(0, ("", block[: len(unsigned)]))
    return found, chosen != signs or (one_a_line and chosen != on_lines)


_NAMES_WITH_N = r"(?:e|eq|eg|u|i|ot|otin|abla|atural|mid|[lg]eq|less|gtr|[sen][ew]?arrow|exists|subseteq|"
_NAMES_WITH_N += (
    r"parallel|olimits|onumber|ewline|ewcommand|orm|cong|sim|[rRlL](?:ight|eft)arrow)(?![A-Za-z])"
)
_PLAIN_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_TEX_ESCAPE = re.compile(rf"\\\\\\\\|\\\\|\\[:=~#{{}}]|\\n(?!{_NAMES_WITH_N})")


def unescaped(text: str) -> str:
    """The text that the author meant. In a formula typed as for LaTeX, `\\neq` and `\\\\` are TeX's."""
    if "\\" not in text:
        return text
    pieces = []
    position = 0
    for start, end, _, _ in formulas(text):
        span = text[start:end]
        single = span.replace("\\\\", "")
        typed = re.search(r"\\(?!n)[A-Za-z(\[]|\\n" + _NAMES_WITH_N + r"|(?<!\\)[{=]", single)
        typed = typed or (re.search(r"\\\{", span) if single == span else None)
        if typed and text[start - 1 : start] != "\\" and not re.search(r"(?<!\\)\\\\[a-z]{3}", span):
            pieces += [_unescaped_text(text[position:start]), _unescaped_tex(span)]
            position = end
    return "".join([*pieces, _unescaped_text(text[position:])])


def _unescaped_text(text: str) -> str:
    return _PLAIN_ESCAPE.sub(lambda match: "\n" if match[1] == "n" else match[1], text)


def _unescaped_tex(tex: str) -> str:
    # Beside bare braces, or where no command awaits an argument, \{ is the brace of a set.
    bare = re.search(r"(?<!\\)\{", tex)
    argument = re.search(r"(?:[_^}\]]|\\(?!in\b|left|cup|cap|subset|setminus|big)[A-Za-z]+)\\\{", tex)
    kept = {"\\\\", "\\#"} | ({"\\{", "\\}"} if bare or not argument else set())
    meant = {"\\\\\\\\": "\\\\", "\\n": "\n"}
    return _TEX_ESCAPE.sub(
        lambda match: match[0] if match[0] in kept else meant.get(match[0], match[0][1]), tex
    )
