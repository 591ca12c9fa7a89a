"""Moodle's four text formats, in and out. GIFT and Moodle XML share them."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..dialect import dialect
from .markup import Find, Sink, from_either, from_html
from .prose import from_plain

_TRANSLATION = re.compile(
    r"\{mlang ([^{}]{1,40})\}((?:(?!\{mlang).)*+)\{mlang\}"
    r"""|<span(?=[^<>]*?multilang)(?>[^<>]*?\blang=["']([\w-]+))[^<>]*+>((?:(?!</?span).)*+)</span>""",
    re.DOTALL,
)


def to_markdown(text: str, style: str, sink: Sink, find: Find) -> str:
    if not text.strip():
        return ""
    if "mlang" in text or "multilang" in text:
        text = _in_one_language(text, sink)
    if style.startswith("plain"):
        return from_plain(text)
    if style == "markdown":
        # By way of HTML, as Moodle's Markdown may hold any HTML, and headings that ours reserves.
        return from_html(_theirs.render(text, {"source": str}), sink, find)
    return from_html(text, sink, find) if style == "html" else from_either(text, sink, find)


def _in_one_language(text: str, sink: Sink) -> str:
    """Moodle's language filters show one of several translations, which would otherwise run together."""
    languages = [match[1] or match[3] for match in _TRANSLATION.finditer(text)]
    if len(set(languages)) > 1:
        sink.warn(f"It is in several languages, and only “{languages[0]}” was kept.")
    return _TRANSLATION.sub(
        lambda match: (match[2] or match[4] or "") * ((match[1] or match[3]) == languages[0]), text
    )


def to_html(markdown: str, source: Callable[[str], str], *, inline: bool = False) -> str:
    """HTML with formulas left as TeX for Moodle's MathJax. `source` gives each image's address."""
    env = {"source": lambda address: source(unquote(address))}
    html: str = (_ours.renderInline if inline and "\n" not in markdown else _ours.render)(markdown, env)
    return html.strip()


def _formula(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    token = tokens[index]
    tex = escape(" ".join(token.content.split()), quote=False)
    if token.type == "math_inline":
        return rf"\({tex}\)"
    return rf"<p>\[{tex}\]</p>" if token.block else rf"\[{tex}\]"


def _image(_: object, tokens: Sequence[Token], index: int, __: object, env: Any) -> str:
    token = tokens[index]
    address = env["source"](str(token.attrs["src"]))
    return (
        f'<img src="{escape(address)}" alt="{escape(token.content)}">' if address else escape(token.content)
    )


def _renderer(*, html: bool) -> MarkdownIt:
    markdown = dialect()
    markdown.options["html"] = html
    for name in ("math_inline", "math_inline_double", "math_block"):
        markdown.add_render_rule(name, _formula)
    markdown.add_render_rule("image", _image)
    markdown.add_render_rule("comment", lambda *_: "")
    return markdown


_ours, _theirs = _renderer(html=False), _renderer(html=True)
