"""MathML from an LMS's equation editor, as MathML that browsers show."""

import re
from html import escape

from bs4 import Tag


def on_one_line(math: Tag) -> str:
    display = ' display="block"' if math.get("display") == "block" else ""
    return f"<math{display}>{''.join(map(_mathml, math.children))}</math>"


def _mathml(node: object) -> str:
    """Browsers have dropped `mfenced`, so its brackets are spelled out."""
    if not isinstance(node, Tag):
        return escape(" ".join(str(node).split()), quote=False)
    if not re.fullmatch("m[a-z]+|none|semantics", node.name) or node.name == "math":
        return ""
    if node.name == "mfenced":
        opening, closing, separator = (
            f"<mo>{escape(str(node.get(name, usual))[:1].strip())}</mo>"
            for name, usual in (("open", "("), ("close", ")"), ("separators", ","))
        )
        parts = [_mathml(child) for child in node.children if isinstance(child, Tag)]
        return f"<mrow>{opening}{separator.join(parts)}{closing}</mrow>"
    kept = ("mathvariant", "linethickness", "accent", "stretchy", "notation")
    attributes = "".join(f' {name}="{escape(str(node[name]))}"' for name in kept if node.has_attr(name))
    return f"<{node.name}{attributes}>{''.join(map(_mathml, node.children))}</{node.name}>"
