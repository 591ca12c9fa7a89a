"""The lecturer's Markdown as safe HTML, or as plain text. Nothing here raises."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from .dialect import dialect
from .maths import BadLatex, breakable, mathml

_HTML = (
    "a b blockquote br code del div em h3 h4 h5 h6 hr i img kbd li mark ol p pre s span strong sub sup "
    "table tbody td th thead tr u ul"
)
_MATHML = (
    "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms "
    "mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover none semantics"
)
_MATHML_ATTRIBUTES = (
    "accent accentunder class columnspan depth display displaystyle fence form height largeop linethickness "
    "lspace mathbackground mathcolor mathsize mathvariant maxsize minsize movablelimits notation rowspan "
    "rspace scriptlevel separator stretchy symmetric voffset width"
)
_cleaner = nh3.Cleaner(
    tags={*_HTML.split(), *_MATHML.split()},
    clean_content_tags={"script", "style", "annotation", "annotation-xml"},
    attributes={
        **{tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()},
        "*": {"dir"},
        **{tag: {"class"} for tag in ("code", "div", "span", "td", "th")},
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "ol": {"start"},
    },
    attribute_filter=lambda tag, name, value: (
        None if name == "src" and not re.fullmatch("media/[0-9a-f]{64}", value) else value
    ),
    # Following a link must not take a phone out of the lecture.
    set_tag_attribute_values={"a": {"target": "_blank"}},
    url_schemes={"http", "https", "mailto"},
)
_MATHS = {"math_inline": False, "math_inline_double": True, "math_block": True}
_INLINE_MATHS = re.compile("<math>.*?</math>", re.S)
_OPENING = r"[(\[{“‘«¿¡（「]{0,9}"
_CLOSING = r"(?:['’-]?[a-z]{1,12})?[)\]}”’».,;:!?%…،؛؟）」、。，：；！？]*"
_PUNCTUATED_MATHS = re.compile(f"({_OPENING})((?:{_INLINE_MATHS.pattern})+)({_CLOSING})", re.S)
_FORMATTER = HtmlFormatter(nowrap=True, classprefix="c-")
_markdown = dialect().disable("lheading")


@dataclass(frozen=True)
class Needs:
    """What a text refers to, and which of its formulas cannot be shown."""

    images: tuple[str, ...] = ()
    bad_latex: tuple[tuple[str, str], ...] = ()
    """Each formula with what is wrong in it."""


def block(markdown: str, files: Mapping[str, str]) -> str:
    return _html(markdown, _used(markdown, files), False)


def inline(markdown: str, files: Mapping[str, str]) -> str:
    """For a title or an option. One line is never a list or a heading, so "1." and "> 5" stay as they are."""
    return _html(markdown, _used(markdown, files), True)


@lru_cache(maxsize=4096)
def plain(markdown: str) -> str:
    """One line of text, with formulas left as LaTeX."""
    words = []
    for token in _flat(_parse(markdown, as_inline=True)):
        if token.type == "html_inline":
            words.append(unescape(re.sub("<[^>]*>", "", token.content)) or " " * ("<br" in token.content))
        elif token.type == "image":
            words.append(token.content or "[image]")
        elif token.type in _MATHS:
            words.append(_plain_maths(token.content) + " " * token.block)
        elif token.type != "inline":
            words.append(token.content + " " * (token.block or token.type.endswith("break")))
    return " ".join("".join(words).split())


@lru_cache(maxsize=4096)
def needs(markdown: str) -> Needs:
    if not re.search(r"!\[|\$|\\[(\[]|math", markdown):
        return Needs()
    images, bad_latex = [], []
    for token in _flat(_parse(markdown, as_inline=False)):
        if token.type == "image":
            images.append(_image_name(token))
        elif token.type in _MATHS:
            try:
                mathml(token.content, _MATHS[token.type])
            except BadLatex as error:
                bad_latex.append((token.content.strip(), str(error)))
    return Needs(tuple(images), tuple(bad_latex))


def _used(markdown: str, files: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    if "![" not in markdown:
        return ()
    return tuple((name, files[name]) for name in needs(markdown).images if name in files)


@lru_cache(maxsize=8192)
def _html(markdown: str, files: tuple[tuple[str, str], ...], as_inline: bool) -> str:
    tokens = _parse(markdown, as_inline)
    rtl_share = _rtl_share(tokens)
    # Browsers go by the first letter, which may belong to a formula or an English term.
    leftwards = rtl_share > 0.5
    for token in tokens:
        if leftwards and token.level == 0 and token.nesting == 1:
            token.attrs["dir"] = "rtl"
        if token.type.startswith("heading"):
            # The page's own headings take the first two levels.
            token.tag = max(token.tag, "h3")
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html = _markdown.renderer.render(tokens, _markdown.options, {"files": dict(files), "rtl": rtl_share})
    html = _PUNCTUATED_MATHS.sub(_unbroken, html)
    if leftwards and tokens[0].type == "inline":
        html = f'<span dir="rtl">{html}</span>'
    return _cleaner.clean(html).strip()


def _unbroken(match: re.Match[str]) -> str:
    """Browsers break a line on either side of a formula, even before a full stop."""
    pieces = _INLINE_MATHS.findall(match[2])
    pieces[0] = match[1] + pieces[0]
    pieces[-1] += match[3]
    html = "".join(
        piece if _INLINE_MATHS.fullmatch(piece) else f'<span class="unbroken">{piece}</span>'
        for piece in pieces
    )
    return f'<span class="formula">{html}</span>' if len(pieces) > 1 else html


def _rtl_share(tokens: Sequence[Token]) -> float:
    """The share of the letters, outside formulas and code, that are written from right to left."""
    words = "".join(token.content for token in _flat(tokens) if token.type == "text")
    directions = Counter(map(unicodedata.bidirectional, "" if words.isascii() else words))
    rtl = directions["R"] + directions["AL"]
    return rtl and rtl / (rtl + directions["L"])


def _parse(markdown: str, as_inline: bool) -> list[Token]:
    text = markdown.encode("utf-8", "replace").decode("utf-8")
    if as_inline and "\n" not in text.strip():
        tokens = _markdown.parseInline(text.strip())
    else:
        tokens = _markdown.parse(text)
    if as_inline and len(tokens) == 3 and tokens[0].type == "paragraph_open":
        return tokens[1:2]
    for token in tokens:
        if token.type == "fence" and token.info.strip() == "math":
            token.type = "math_block"
    return tokens


def _flat(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.type == "inline":
            yield from token.children or ()


def _plain_maths(latex: str) -> str:
    """A formula on one level reads best as its symbols; one with fractions or powers, as its LaTeX."""
    try:
        markup = mathml(latex, False)
    except BadLatex:
        return latex
    if re.search("<m(frac|su|sqrt|root|table|over|under|multi)", markup):
        return latex
    return re.sub("[\u2061-\u2064\ufe00\ufe01]", "", unescape(re.sub("<[^>]*>", "", markup)))


def _image_name(token: Token) -> str:
    return unquote(str(token.attrs["src"]))


def _render_image(_: object, tokens: Sequence[Token], index: int, __: object, env: Any) -> str:
    token = tokens[index]
    alt = escape(plain(token.content))
    if digest := env["files"].get(_image_name(token)):
        return f'<img src="media/{digest}" alt="{alt}">'
    return f'<span class="missing-image">{alt or "Image"}</span>'


def _render_maths(_: object, tokens: Sequence[Token], index: int, __: object, env: Any) -> str:
    token = tokens[index]
    try:
        markup = mathml(token.content, _MATHS[token.type])
    except BadLatex:
        return f'<code class="bad-latex">{escape(token.content.strip())}</code>'
    # Between right-to-left words, the pieces of a formula would stand in reverse order.
    return markup if _MATHS[token.type] or env["rtl"] else breakable(markup)


def _render_table(renderer: Any, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<div class="wide"{renderer.renderAttrs(tokens[index])}><table>'


def _highlighted(code: str, language: str, _: str) -> str:
    try:
        return (
            str(highlight(code, get_lexer_by_name(language, stripnl=False), _FORMATTER)) if language else ""
        )
    except ClassNotFound:
        return ""


_markdown.options["highlight"] = _highlighted
_markdown.add_render_rule("image", _render_image)
_markdown.add_render_rule("comment", lambda *_: "")
_markdown.add_render_rule("table_open", _render_table)
_markdown.add_render_rule("table_close", lambda *_: "</table></div>")
for _type in _MATHS:
    _markdown.add_render_rule(_type, _render_maths)
