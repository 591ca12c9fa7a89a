"""HTML from an LMS's editor as Markdown, with its formulas and images."""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import Protocol
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from .answers import Skip
from .mathml import on_one_line
from .prose import BREAK, escaped, formula, formulas, from_plain, line_start, printable

Find = Callable[[str], bytes | None]
"""The bytes that an image's `src` names, if the file holds them."""

MAX_HTML = 300_000
MAX_LIST = 300

_BLOCKS = (
    "p|div|li|ul|ol|td|th|tr|table|tbody|thead|tfoot|caption|h[1-6]|blockquote|hr|dl|dt|dd|center|figure"
)
_INLINE = "a|b|i|u|s|q|em|strong|span|font|sub|sup|br|img|tt|code|pre|small|big|mark|del|ins|strike|kbd|o:p"
_KNOWN = re.compile(rf"{_BLOCKS}|{_INLINE}|col|wbr|source|track|embed|input|meta|link", re.IGNORECASE)
_TAG = re.compile(r"""<(/?)([A-Za-z][\w:-]*)(?:\s(?:"[^"]{0,5000}"|'[^'<]*'|[^<>])*+|/)?>""")
_VERBATIM = re.compile(
    r"<(pre|code|tt|math|svg|script|style)\b(?:(?!<\1\b).)*?</\1\s*>", re.DOTALL | re.IGNORECASE
)
_BLOCK = re.compile(_BLOCKS, re.IGNORECASE)
_ONE_PARAGRAPH = re.compile(
    r"(?:\s*<(?:p|div|span)(?: [^<>]*)?>)*+([^<]*)(?:(?:</(?:p|div|span)>|<br ?/?>)\s*)*+"
)
_STYLES = {"b": ("b", "**"), "strong": ("b", "**"), "i": ("i", "*"), "em": ("i", "*")}
_STYLED = re.compile(r"<(b|strong|i|em|u|sub|sup)>([^<]*+)</\1>")
_STYLED_PARAGRAPH = re.compile(
    r"(?:\s*<(?:p|div)(?: [^<>]*)?>)*+((?:[^<]++|<(b|strong|i|em|u|sub|sup)>[^<]*+</\2>)*)"
    r"(?:(?:</(?:p|div)>|<br ?/?>)\s*)*+"
)
_WRAPPER = re.compile(r"</?(?:span|font|o:p)(?:\s[^<>]*)?>")
_IS_HTML = re.compile(
    rf"</(?:{_BLOCKS}|{_INLINE}|math|svg)>|<(?:br ?/?>|img\s)|&(?:nbsp|lt|gt|amp|#\d+);|«math", re.IGNORECASE
)
_WIRIS = str.maketrans("«»¨§", '<>"&')
# Control characters never reach the converter, so they can stand for what it must not touch.
_HELD = re.compile("\x02(\\d+)\x03")
_GUARD, _NEW_LINE = "\x01", "\x04"


class Sink(Protocol):
    def warn(self, reason: str) -> None: ...
    def image(self, source: str, alt: str, find: Find) -> str: ...


def from_either(text: str, sink: Sink, find: Find) -> str:
    """Moodle's automatic format: typed text, in which line ends count and HTML may occur."""
    if not _IS_HTML.search(text):
        return from_plain(text)
    if not re.search(r"<(?:p|br|pre|div|table|[ou]l|math|svg)\b", text, re.IGNORECASE):
        text = text.strip().replace("\n", "<br>")
    return from_html(text, sink, find)


def from_html(html: str, sink: Sink, find: Find) -> str:
    html = printable(html)
    if len(html) > MAX_HTML and len(re.sub(r"base64,[\w\s+/=]*", "", html)) > MAX_HTML:
        raise Skip(f"One of its texts has more than {MAX_HTML:,} characters of HTML.")
    if html.count("<li") > MAX_LIST:
        raise Skip(f"One of its texts lists more than {MAX_LIST} points.")
    html = re.sub("«math(?:(?!«math).)*?«/math»", lambda m: m[0].translate(_WIRIS), html, flags=re.DOTALL)
    # Editors wrap most text in these, and text with no other tags is spared the parser.
    if "</span" in html or "</font" in html:
        html = html if re.search("underline|vertical-align|<svg", html) else _WRAPPER.sub("", html)
    if simple := _ONE_PARAGRAPH.fullmatch(html):
        return from_plain(" ".join(unescape(simple[1]).split()))
    converter = _Converter(sink, find)
    prepared = converter.prepared(html)
    if flat := _STYLED_PARAGRAPH.fullmatch(prepared):
        return converter.finished(converter.styled_line(flat[1]))
    soup = BeautifulSoup(prepared, "html.parser")
    if re.search("(?i)span ?=|<[ol][li]", html):
        _mend(soup, sink)
    return converter.finished(converter.parsed(soup))


def _mend(soup: BeautifulSoup, sink: Sink) -> None:
    for tag in soup.find_all(["ol", "li", "td", "th"]):
        for name in ("start", "colspan"):
            if not re.fullmatch("[0-9]{1,2}", str(tag.get(name))):
                del tag[name]
        if tag.name == "li" and tag.parent and tag.parent.name not in ("ul", "ol"):
            tag.name = "p"
        if tag.get("rowspan", "1") != "1":
            sink.warn("A table has cells that span rows, which may now be out of line.")
        if tag.get("type") in ("a", "A", "i", "I"):
            sink.warn("A list that had letters or Roman numerals now has numbers.")


def to_text(html: str) -> str:
    """The words of a field that should be plain text, where an editor may have left HTML."""
    # A lone tag is the answer to a question about HTML.
    marked_up = _IS_HTML.search(html) and not _TAG.fullmatch(html)
    return " ".join((unescape(_TAG.sub("", html)) if marked_up else html).split())


class _Converter(MarkdownConverter):
    def __init__(self, sink: Sink, find: Find) -> None:
        self.sink = sink
        self.find = find
        self.held: list[tuple[str, bool] | str] = []

    def parsed(self, soup: BeautifulSoup) -> str:
        # Set up only here, as that costs more than converting a styled line.
        super().__init__(bullets="-", table_infer_header=True)
        return self.convert_soup(soup)

    def hold(self, piece: tuple[str, bool] | str) -> str:
        self.held.append(piece)
        return f"\x02{len(self.held) - 1}\x03"

    def prepared(self, html: str) -> str:
        """The HTML with its formulas set aside, and what only looks like a tag made text."""
        html = re.sub(r"<(/?)(?:m|mml):", r"<\1", re.sub(r"&#(?:x0*[1-4]|0*[1-4])(?![\da-fA-F]);?", "", html))
        html = re.sub(r"(?s)<!--(?:(?!<!--|-->).)*+-->", "", html)
        closed = {name.lower() for name in re.findall(r"</([\w:-]+)", html)}
        mask = _VERBATIM.sub(lambda match: "\n" * len(match[0]), html)
        mask = _TAG.sub(lambda tag: ("\n" if _BLOCK.fullmatch(tag[2]) else "x") * len(tag[0]), mask)
        pieces = []
        position = 0
        for start, end, masked, displayed in formulas(mask):
            at = mask.index(masked, start + 1)
            tex = _TAG.sub(
                lambda tag: " " if _KNOWN.fullmatch(tag[2]) else tag[0], html[at : at + len(masked)]
            )
            pieces += [html[position:start], self.hold((unescape(tex), displayed))]
            position = end

        def text_unless_tag(tag: re.Match[str]) -> str:
            real = _KNOWN.fullmatch(tag[2]) or tag[2].lower() in closed or tag[0].endswith("/>")
            return tag[0] if real else escape(tag[0])

        html = _TAG.sub(text_unless_tag, "".join([*pieces, html[position:]]))
        return re.sub(r"<(?![^<>]*>)|<(?=!--)", "&lt;", html)

    def styled_line(self, html: str) -> str:
        """Text whose styles do not nest, as in most banks, without the cost of a parser."""
        parts = _STYLED.split(html)
        texts = [self.escape(re.sub("[ \t\n]+", " ", unescape(part)), set()) for part in parts]
        for at in range(1, len(parts), 3):
            tag, sign = _STYLES.get(parts[at], (parts[at], ""))
            apart = (at == 1 and not texts[0]) or texts[at - 1][-1:].isspace()
            apart = apart and (at + 3 == len(parts) or texts[at + 2] != "")
            texts[at], texts[at + 1] = "", _in_style(texts[at + 1], tag, sign if apart else "")
        return "".join(texts)

    def finished(self, markdown: str) -> str:
        markdown = re.sub(
            rf"(?<![ \xa0{_NEW_LINE}])[ \xa0]*+{_NEW_LINE}[ {_NEW_LINE}]*+", self._breaks, markdown
        )
        markdown = re.sub(rf"[ {_NEW_LINE}]*+(\n|\Z)|[ {_NEW_LINE}]++", _line_end, markdown)
        markdown = re.sub(r"\n{3,}", "\n\n", re.sub("(?m)^[ \xa0]+$", "", markdown)).strip()
        markdown = re.sub(rf"(?m)^((?:[ >]|- |\d+\. )*(?:\d+|\[.)?){_GUARD}", r"\1\\", markdown)
        markdown = re.sub("(?m)^\xa0[\xa0 ]*", lambda indent: "&nbsp;" * len(indent[0]), markdown)
        markdown = markdown.replace(_GUARD, "").replace("\xa0", " ")
        return printable(_HELD.sub(self._restored, markdown))

    def _breaks(self, run: re.Match[str]) -> str:
        text, start, end = run.string, run.start(), run.end()
        if text[start - 1 : start] in ("", "\n") or text[end : end + 1] in ("", "\n"):
            return ""
        line = text[text.rfind("\n", 0, start) + 1 : start][:12]
        if re.match(r"[ |>]|- |\d+\. ", line):
            return "<br>"
        return "\n\n" if run[0].count(_NEW_LINE) > 1 else BREAK

    def _restored(self, match: re.Match[str]) -> str:
        piece = self.held[int(match[1])]
        text, start, end = match.string, match.start(), match.end()
        line = text[text.rfind("\n", 0, start) + 1 : start]
        if isinstance(piece, tuple):
            piece = formula(*piece, text[start - 1 : start].replace("\x03", "$"), text[end : end + 1])
        elif piece.startswith("`") and text[start - 1 : start] == "\x03":
            piece = f" {piece}"
        if line.startswith("|"):
            return piece.replace("|", "\\|").replace("\n", " ")
        return piece.replace("\n", "\n" + " " * len(line)) if piece.startswith("```") else piece

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = escaped(text.replace("\n", " "))
        words = text.lstrip()
        text = text[: len(text) - len(words)] + line_start(words, _GUARD)
        return text.replace("|", "\\|") if parent_tags & {"td", "th"} else text

    def _styled(self, el: Tag, text: str, parent_tags: set[str], tag: str, sign: str = "") -> str:
        if "_noformat" in parent_tags or "\n" in text:
            return text
        before, after = el.previous_sibling, el.next_sibling
        touching = isinstance(before, Tag) or isinstance(after, Tag) or str(before or "")[-1:].strip() != ""
        return _in_style(text, tag, "" if touching else sign)

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._styled(el, text, parent_tags, "b", "**")

    def convert_i(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._styled(el, text, parent_tags, "i", "*")

    def convert_u(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._styled(el, text, parent_tags, el.name)

    convert_strong, convert_em = convert_b, convert_i
    convert_sub = convert_sup = convert_mark = convert_u

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        style = str(el.get("style", ""))
        for pattern, tag in (
            ("underline", "u"),
            ("vertical-align: ?super", "sup"),
            ("vertical-align: ?sub", "sub"),
        ):
            if re.search(pattern, style):
                return self._styled(el, text, parent_tags, tag)
        return text

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return ("\n" if "_noformat" in parent_tags else _NEW_LINE) + text

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        # In a quiz file a heading would start an item or a section.
        return f"\n\n{self._styled(el, text.strip(), parent_tags, 'b', '**')}\n\n"

    def convert_hr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    convert_center = convert_figure = convert_dd

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags:
            return text
        if el.find("br"):
            return self.convert_pre(el, re.sub(r"\n[ \n]*", "\n", text), parent_tags)
        before, after, code = _trimmed(self._literal(text).replace("\n", " "))
        ticks, pad = "`" * (1 + _longest_ticks(code)), " " * ("`" in code)
        return before + self.hold(f"{ticks}{pad}{code}{pad}{ticks}") + after if code else ""

    convert_tt = convert_kbd = convert_samp = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags:
            return text
        images = "".join(self.convert_img(image, "", set()) for image in el.find_all("img"))
        code = "\n".join(line.rstrip() for line in self._literal(text).split("\n")).strip("\n")
        language = re.search(r"\blanguage-([\w+#]+)", str(el)[:200])
        fence = "`" * max(3, 1 + _longest_ticks(code))
        block = self.hold(f"{fence}{language[1] if language else ''}\n{code}\n{fence}") if code else ""
        return f"\n\n{block}\n\n{images}\n\n"

    def _literal(self, text: str) -> str:
        def source(match: re.Match[str]) -> str:
            piece = self.held[int(match[1])]
            return piece if isinstance(piece, str) else formula(*piece)

        return _HELD.sub(source, text).replace("\xa0", " ").replace(_NEW_LINE, "\n")

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        target = str(el.get("href", "")).strip()
        if re.match("(?i)https?://|mailto:", target) and "_noformat" not in parent_tags:
            before, after, words = _trimmed(text.replace("\n", " "))
            # After "!" a link would be an image.
            before = " " if str(el.previous_sibling).endswith("!") else before
            return f"{before}[{words}]({quote(target, safe='/:?#@!&=+,;%~')}){after}" if words else ""
        if target and not target.startswith("#"):
            self.sink.warn(
                f"The link to {file_name(target) or target[:100]} was left out: only images come across."
            )
        return text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags:
            return ""
        source = str(el.get("src", "")).strip()
        # Canvas and Moodle's TeX filter keep a formula as a picture of it.
        drawn = re.search("/equation_images/([^?]+)", source)
        tex = el.get("data-equation-content") or (drawn and unquote(unquote(drawn[1])))
        if tex := tex or (el.get("alt") if "/filter/tex/" in source else None):
            return self.hold((printable(str(tex)), False))
        return self.hold(self.sink.image(source, str(el.get("alt", "")), self.find))

    def convert_svg(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # The HTML parser folds names to lower case, and SVG minds.
        drawing = re.sub(r"\b(?:viewbox|clippath|lineargradient|radialgradient)\b", _svg_case, str(el))
        if "xlink:" in drawing and "xmlns:xlink" not in drawing:
            drawing = drawing.replace("<svg", '<svg xmlns:xlink="http://www.w3.org/1999/xlink"', 1)
        return self.hold(self.sink.image("drawing.svg", "", lambda _: drawing.encode("utf-8", "replace")))

    def convert_video(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self.sink.warn("Sound, video or an embedded page was left out: only images come across.")
        return ""

    convert_audio = convert_iframe = convert_object = convert_embed = convert_video

    def convert_script(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        kind = str(el.get("type", ""))
        return self.hold((str(el.string or ""), "display" in kind)) if kind.startswith("math/tex") else ""

    def convert_math(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        displayed = el.get("display") == "block"
        tex = el.find("annotation", encoding=re.compile("(?i)tex$"))
        if tex and tex.get_text().strip():
            return self.hold((tex.get_text(), displayed))
        return self.hold(on_one_line(el))


def _in_style(text: str, tag: str, sign: str) -> str:
    if not (words := text.strip(f" \xa0{_NEW_LINE}")):
        return text
    before, _, after = text.partition(words)
    words = words.replace(_NEW_LINE, "<br>")
    # Asterisks work only round whole words, and not next to other asterisks.
    if sign and words[0].isalnum() and words[-1].isalnum() and "*" not in words:
        return f"{before}{sign}{words}{sign}{after}"
    return f"{before}<{tag}>{words}</{tag}>{after}"


def _line_end(match: re.Match[str]) -> str:
    return " " * len(match[0]) if match[1] is None else match[1]


def _trimmed(text: str) -> tuple[str, str, str]:
    """The space before the words, the space after them, and the words."""
    return " " * text.startswith(" "), " " * text.endswith(" "), text.strip()


def _svg_case(match: re.Match[str]) -> str:
    return re.sub("box|path|gradient", lambda word: word[0].title(), match[0])


def _longest_ticks(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def file_name(source: str) -> str:
    return unquote(source.partition("?")[0]).replace("\\", "/").rpartition("/")[2][:100]
