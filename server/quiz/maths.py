"""LaTeX as MathML that a page with a strict Content-Security-Policy can show."""

import re
from functools import lru_cache
from itertools import pairwise

from math_core import LatexError, LatexToMathML

from .limits import MAX_FORMULA_PARTS

# Common in lecture notes, and missing from math-core.
_MACROS = {
    "argmin": r"\operatorname*{arg\,min}",
    "argmax": r"\operatorname*{arg\,max}",
}
_converter = LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)
_MAY_NEST = re.compile(r"[\\{[√∛∜]|[\^_](?![{\\])")
_DEFINITION = re.compile(r"\\(?:[gex]?def|(?:future)?let|\w*(?:command|environment)|Declare\w+)(?![a-zA-Z])")
_STYLE = re.compile(r'(<\w+[^<>]*?) style="([^"]*)"')
_AS_ATTRIBUTE = {"color": "mathcolor", "background-color": "mathbackground", "font-size": "mathsize"}
_LONGEST_UNBROKEN = 18
"""Symbols, which is about what fits into an option on a narrow phone."""
_TAG = re.compile("<[^>]*>")
_BREAKS_AFTER = tuple(f"<mo>{sign}</mo>" for sign in (*"=+−≈≤≥≠∝→⇒", "&lt;", "&gt;"))


class BadLatex(ValueError):
    pass


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool) -> str:
    # math-core recurses without a limit, and overflowing its stack ends the whole process.
    if len(_MAY_NEST.findall(latex)) > MAX_FORMULA_PARTS:
        raise BadLatex(f"A formula may have at most {MAX_FORMULA_PARTS} commands, groups and scripts.")
    if _DEFINITION.search(latex):
        raise BadLatex("A formula cannot define commands. Write them out.")
    try:
        markup = _converter.convert_with_local_state(latex, displaystyle=display)
    except (LatexError, UnicodeError) as error:
        raise BadLatex(re.sub(r"^\d+: ", "", str(error))) from error
    return _STYLE.sub(_without_style, markup)


def breakable(markup: str) -> str:
    """A long inline formula as several, cut after its outermost relations and sums, where TeX would break it.

    Browsers never break a line inside one.
    """
    if len(_TAG.sub("", markup)) <= _LONGEST_UNBROKEN:
        return markup
    inner = markup.removeprefix("<math>").removesuffix("</math>")
    cuts, depth = [0], 0
    for tag in _TAG.finditer(inner):
        depth += -1 if tag[0].startswith("</") else not tag[0].endswith("/>")
        if depth == 0 and tag.end() < len(inner) and inner.endswith(_BREAKS_AFTER, 0, tag.end()):
            cuts.append(tag.end())
    return "".join(f"<math>{inner[start:end]}</math>" for start, end in pairwise([*cuts, len(inner)]))


def _without_style(match: re.Match[str]) -> str:
    """The policy forbids style attributes, so each rule becomes an attribute or a class of prose.css."""
    attributes, classes = "", []
    for rule in filter(str.strip, match[2].split(";")):
        name, _, value = (part.strip() for part in rule.partition(":"))
        if name in _AS_ATTRIBUTE:
            attributes += f' {_AS_ATTRIBUTE[name]}="{value}"'
        elif name.startswith("border"):
            classes.append(f"m-{name}")
        elif name.startswith("margin") and value.startswith("-"):
            classes.append("m-closer")
        else:
            classes.append("-".join(["m", name, *re.findall(r"\w+", value)]))
    return match[1] + attributes + (f' class="{" ".join(classes)}"' if classes else "")
