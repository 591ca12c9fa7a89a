"""The Markdown that quizzes are written in: CommonMark with tables, maths and a few HTML tags."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from mdit_py_plugins.dollarmath import dollarmath_plugin

# In Markdown \[ is an escaped bracket, so it opens maths only with space inside both brackets.
_BRACKETED = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[\s(.{1,2000}?)\s\\\]", re.DOTALL)
# Any other tag is text: an option such as List<String> must not vanish.
_TAG = re.compile(r"<br ?/?>|<(/?)(sub|sup|u|b|i|em|strong|kbd|mark)>", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[0-9A-Za-z)])(?:\*(?=[0-9A-Za-z(])|\*\*(?=[0-9]))")
_MATHML = re.compile(r"<math[\s>]")


def dialect() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # Without these options "$5 or $10" would be maths.
    markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    markdown.inline.ruler.before("escape", "bracketed_maths", _bracketed_maths)
    markdown.inline.ruler.before("autolink", "tag", _tag)
    markdown.inline.ruler.before("emphasis", "times", _times)
    markdown.block.ruler.before("heading", "comment", _comment, {"alt": ["paragraph", "blockquote"]})
    return markdown


def _bracketed_maths(state: StateInline, silent: bool) -> bool:
    match = _BRACKETED.match(state.src, state.pos, state.posMax)
    if not match or not (latex := match[1] or match[2]).strip():
        return False
    if not silent:
        state.push("math_inline" if match[1] else "math_inline_double", "math", 0).content = latex
    state.pos = match.end()
    return True


def _times(state: StateInline, silent: bool) -> bool:
    """The stars in 2*3*4 open no emphasis, or students would read 234."""
    stars = state.src[state.pos] == "*" and _TIMES.match(state.src, state.pos)
    if not stars or not emphasis.tokenize(state, silent):
        return False
    for delimiter in state.delimiters[-len(stars[0]) :]:
        delimiter.open = False
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    source, start = state.src, state.pos
    if source[start] != "<":
        return False
    if source.startswith("<!--", start):
        end = source.find("-->", start, state.posMax)
        if end >= 0:
            state.pos = end + len("-->")
        return end >= 0
    if _MATHML.match(source, start):
        end = source.find("</math>", start, state.posMax)
        if end < 0:
            return False
        end += len("</math>")
    elif match := _TAG.match(source, start, state.posMax):
        closing, name, end = match[1], match[2], match.end()
        if name and (source.rfind(f"<{name}>", 0, start) if closing else source.find(f"</{name}>", end)) < 0:
            return False
    else:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = source[start:end]
    state.pos = end
    return True


def _comment(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """A comment on lines of its own, which may hide whole items."""
    start = state.bMarks[first] + state.tShift[first]
    if state.is_code_block(first) or not state.src.startswith("<!--", start):
        return False
    if "last_comment" not in state.env:
        state.env["last_comment"] = state.src.rfind("-->")
    if state.env["last_comment"] < start:
        return False
    end = state.src.find("-->", start) + len("-->")
    last = first + state.src.count("\n", start, end)
    if last >= stop or state.src[end : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
        state.push("comment", "", 0).map = [first, state.line]
    return True
