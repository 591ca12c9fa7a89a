"""The scaffolding round typed questions: numbers, key lines, and Markdown's headings, fences and folds."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_uppercase
from textwrap import dedent

from . import words
from .marks import DECORATION, LABEL, Line, key_in

START = "\x02"
"""Opens a line that was a heading or a rule. No text holds it, as control characters are removed."""

EXPLANATION = re.compile(
    rf"{DECORATION}(?:{words.EXPLANATION}|reason)\**\s*[:：]\**[ \t]*(.*)", re.IGNORECASE | re.DOTALL
)
NUMBER = re.compile(
    rf"(?i:(?P<word>Q\.?|{words.QUESTION}) ?\d{{1,4}}"
    r"(?:\s*[.):–—-]\s*|[ \t]*\n\s*|\s*$)|\d{1,4}\\?[.)]\s+(?=\S))"
)
_FOLD_TAG = re.compile(r"</?(?:details|summary)\b[^<>]*>")

_MARKDOWN = re.compile(r"(?m)^[ \t]*+(?:```|<details|#{2,6}[ \xa0]\S|(?:[-*] +|\d+\. +)?\*\*\w[^*\n]*\*\*)")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`~]*")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(.*)")
_HEADED_OPTIONS = re.compile(r"(?m)(?:^#{1,6} [A-H][.)] .*\n){2,}")
_RULE = re.compile(r"\s*(?:-{3,}|\*{3,})\s*")
_BOLD = re.compile(r"(\s*+(?:[-•*] +|\d{1,4}[.)]\s+)?)\*\*([^*]+)\*\*(?![^\s:])(.*)")
_PART = re.compile(rf"(?i)(?P<key>{words.KEY}|solution)|{words.EXPLANATION}|(?P<list>options|choices)")
_BOX = re.compile(r"\s*+(?:[-*+] +)?\[([ xX*]?)\] +(.*)")
_STYLE_TAG = re.compile(r"</?(?:p|b|strong|em|i|ul|li|br)\s*/?>")


def is_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


def lines(text: str, *, markdown: bool) -> list[Line]:
    """The numbered lines, in a plain form. A block of code or a folded explanation counts as one line."""
    if markdown:
        text = "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n"))
        text = _HEADED_OPTIONS.sub(lambda run: re.sub("(?m)^#+ ", "", run[0]), text)
    found = list(enumerate(text.split("\n"), 1))
    if markdown:
        found = [part for number, line in _with_code_joined(found) for part in _plain(number, line)]
        found = list(_unfolded(found))
    if "---" in text or "***" in text:
        found = _with_rules(found)
    return _with_option_blocks(list(_with_boxes_lettered(found)))


def _with_code_joined(found: list[Line]) -> Iterator[Line]:
    block: list[Line] = []
    opening = ""
    for number, line in found:
        if block:
            block.append((number, line))
            if line.strip().startswith(opening) and not line.strip().strip(opening[0]):
                yield block[0][0], "\n".join(code for _, code in block)
                block = []
        elif fence := _FENCE.fullmatch(line):
            block, opening = [(number, line)], fence[1]
        else:
            yield number, line
    yield from block


def _plain(number: int, line: str) -> list[Line]:
    heading = _HEADING.fullmatch(line)
    line = _unbolded(heading[1].strip() if heading else line)
    if part := _PART.fullmatch(line.strip(" :")):
        return [(number, "" if part["list"] else "Answer:" if part["key"] else "Explanation:")]
    if heading and not key_in(line) and not EXPLANATION.match(line):
        return [(number, ""), (number, START + line), (number, "")]
    return [(number, line)]


def _unbolded(line: str) -> str:
    """A bold option may be the key, and stays so. So does a bold word in a sentence."""
    if not (bold := _BOLD.fullmatch(line)):
        return line
    label = LABEL.match(bold[2])
    if label and label["text"] and not bold[3].strip():
        return f"{bold[1]}{bold[2][: label.start('text')]}**{label['text']}**"
    return "".join(bold.groups())


def _unfolded(found: list[Line]) -> Iterator[Line]:
    """What stands in <details>, or below a bare "Answer:", as a key line and an explanation."""
    fold: list[Line] = []
    keyed = waiting = False
    for number, line in found:
        if line.strip() == "</div>":
            yield number, ""
        elif fold or line.lstrip().startswith("<details"):
            fold.append((number, line))
            if line.rstrip().endswith("</details>"):
                yield from _fold(fold, keyed=keyed)
                fold = []
        elif line == "Answer:":
            waiting = True
        elif waiting and line.strip() and not line.startswith(START):
            yield number, f"Answer: {line.strip()}"
            keyed, waiting = True, False
        else:
            waiting = waiting and not line.strip()
            keyed = bool(key_in(line)) or (keyed and not line.strip())
            yield number, line
    yield from fold


def _fold(fold: list[Line], *, keyed: bool) -> Iterator[Line]:
    number = fold[0][0]
    summary, _, inside = "\n".join(line for _, line in fold).rpartition("</summary>")
    summary = _STYLE_TAG.sub("", _FOLD_TAG.sub("", summary)).strip()
    inside = dedent(_FOLD_TAG.sub("", inside).replace(START, ""))
    said = [_unbolded(line) for line in re.sub(r"(?m)^<p>|</p>$", "", inside).strip().split("\n")]
    said = [line for line in (summary if key_in(summary) else "", *said) if line != "Answer:"]
    filled = [index for index, line in enumerate(said) if line.strip()]
    if filled and not keyed and "hint" not in summary.casefold():
        key = said.pop(next((index for index in filled if key_in(said[index])), filled[0]))
        yield number, f"Answer: {key_in(key) or key}"
    explanation = "\n".join(said).strip()
    yield number, explanation if EXPLANATION.match(explanation) else f"Explanation: {explanation}"
    yield fold[-1][0], ""


def _with_rules(found: list[Line]) -> list[Line]:
    """A rule ends a question, unless more of that question follows."""
    result: list[Line] = []
    following = ""
    for number, line in reversed(found):
        if _RULE.fullmatch(line):
            inside = LABEL.match(following) or key_in(following) or EXPLANATION.match(following)
            result += [(number, ""), (number, "" if inside else START), (number, "")]
        else:
            result.append((number, line))
            following = line.strip() or following
    return result[::-1]


def _with_boxes_lettered(found: list[Line]) -> Iterator[Line]:
    count = 0
    for number, line in found:
        box = _BOX.fullmatch(line)
        if box and count < len(ascii_uppercase):
            letter, tick = ascii_uppercase[count], "✓ " if box[1].strip() else ""
            label = LABEL.match(box[2])
            text = label["text"] if label and label["letter"].upper() == letter and label["space"] else box[2]
            line, count = f"{tick}{letter}) {text}", count + 1
        elif line.strip() and "\n" not in line:
            count = 0
        yield number, line


def _with_option_blocks(found: list[Line]) -> list[Line]:
    """A block of code joins the option above it, if that is empty or the block is indented under it."""
    result = list(found)
    filled = [index for index, (_, line) in enumerate(result) if line.strip()]
    for above, index in pairwise(filled):
        (number, option), block = result[above], result[index][1]
        is_code = "\n" in block and _FENCE.match(block)
        if is_code and (label := LABEL.match(option)) and (not label["text"].strip() or block[0].isspace()):
            result[above], result[index] = (number, f"{option}\n{dedent(block)}"), (number, "")
    return result
