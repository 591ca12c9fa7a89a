"""PowerPoint's equations (Office Math Markup) as TeX."""

import re

from .xmltree import Element

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_SHAPES = {
    "f": r"\frac{<num>}{<den>}",
    "sSup": "{<e>}^{<sup>}",
    "sSub": "{<e>}_{<sub>}",
    "sSubSup": "{<e>}_{<sub>}^{<sup>}",
    "sPre": "{}_{<sub>}^{<sup>}{<e>}",
    "rad": r"\sqrt[<deg>]{<e>}",
    "limLow": r"\underset{<lim>}{<e>}",
    "limUpp": r"\overset{<lim>}{<e>}",
    "bar": r"\overline{<e>}",
    "func": r"<fName>\,<e>",
}
_ACCENTS = {
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u20d7": "vec",
}


def tex(node: Element | None) -> str:
    if node is None or not str(node.tag).startswith(_M) or str(node.tag).endswith("Pr"):
        return ""
    name = str(node.tag).removeprefix(_M)

    def filled(shape: str) -> str:
        return re.sub(r"<(\w+)>", lambda part: tex(node.find(_M + part[1])), shape)

    def setting(key: str, usual: str) -> str:
        found = node.find(f"{_M}{name}Pr/{_M}{key}")
        return usual if found is None else found.get(f"{_M}val", usual)

    if name == "t":
        return _escaped(node.text or "")
    if name == "f" and setting("type", "") == "noBar":
        return filled(r"\begin{matrix}<num>\\<den>\end{matrix}")
    if name in _SHAPES:
        return filled(_SHAPES[name]).replace(r"\sqrt[]", r"\sqrt")
    if name == "nary":
        return setting("chr", "∫") + filled("_{<sub>}^{<sup>}{<e>}")
    if name == "acc":
        return filled(f"\\{_ACCENTS.get(setting('chr', ''), 'hat')}{{<e>}}")
    parts = [tex(child) for child in node if not str(child.tag).endswith("Pr")]
    if name == "d":
        left, right = (_escaped(setting(*side)) or "." for side in (("begChr", "("), ("endChr", ")")))
        return rf"\left{left}{_escaped(setting('sepChr', '|')).join(parts)}\right{right}"
    if name in ("m", "eqArr"):
        return r"\begin{matrix}" + r"\\".join(parts) + r"\end{matrix}"
    return ("&" if name == "mr" else "").join(parts)


def _escaped(text: str) -> str:
    return re.sub(r"[{}%#&$_]", r"\\\g<0>", text.replace("\\", "∖"))
