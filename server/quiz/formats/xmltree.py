"""XML from strangers, as a tree that knows its lines: no entities, no network, no namespaces."""

import re
from itertools import pairwise

from lxml import etree

from ..model import Remark
from .archive import BadFile

Element = etree._Element

MAX_DEPTH = 100

_DOCTYPE = re.compile(r"(?:[^<]++|<\?(?:(?!\?>).)*+\?>|<!--(?:(?!-->).)*+-->)*+<!DOCTYPE", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->", re.DOTALL)
_TOO_DEEP = etree.XPath("boolean(/*" + "/*" * MAX_DEPTH + ")")
_QUESTION_TAGS = {"quiz": "question", "questestinterop": "item"}


def parse(text: str) -> tuple[Element, list[Remark]]:
    """The root element, and a remark on each question left out as malformed. Raises BadFile."""
    if "<!ENTITY" in text and _DOCTYPE.match(text):
        raise BadFile("The XML declares entities, which are not read. Remove them.")
    # The declaration goes, as it may name another encoding or, in a pasted file, follow blank lines.
    text = re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text)
    broken: list[Remark] = []
    try:
        root = _tree(text)
    except etree.XMLSyntaxError as error:
        fault = _fault(error, 1)
        whole, broken = _whole_questions(text)
        if not whole:
            raise BadFile(fault.reason, fault.where) from error
        root, broken = _tree(whole), broken or [fault]
    if _TOO_DEEP(root):
        raise BadFile(f"The XML is nested more than {MAX_DEPTH} deep.")
    if str(root.tag).startswith("{"):
        for element in root.iter(etree.Element):
            element.tag = str(element.tag).rpartition("}")[2]
    return root, broken


def content(element: Element | None) -> str:
    """An element's text. Some writers put HTML there as child elements, which count as text."""
    if element is None:
        return ""
    return (element.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in element)


def _tree(text: str) -> Element:
    # huge_tree admits an image of over 10 MB. The file's size and the depth have limits of their own.
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    return etree.fromstring(text.encode("utf-8", "replace"), parser)


def _fault(error: etree.XMLSyntaxError, first_line: int) -> Remark:
    cause = re.sub(r",? line \d+(?:, column \d+$)?", "", error.msg or "It is empty").strip()[:200]
    if "EntityRef" in cause:
        cause = "an & must be written &amp;"
    return Remark(f"line {first_line + (error.lineno or 1) - 1}", f"The XML is not well formed: {cause}.")


def _whole_questions(text: str) -> tuple[str, list[Remark]]:
    """A document of the well-formed questions, each on its old line, so that a stray & costs only one."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    root = re.search(r"<(quiz|questestinterop|question)[\s>]", text)
    name = root[1] if root and root[1] in _QUESTION_TAGS else "quiz"
    closing = f"</{_QUESTION_TAGS[name]}>"
    starts = [match.start() for match in re.finditer(rf"<{_QUESTION_TAGS[name]}[\s>]", text)]
    pieces: list[str] = []
    broken, line = [], 1
    for start, end in pairwise([0, *starts, len(text)] if starts else []):
        piece, closed, rest = text[start:end].partition(closing)
        lines = piece.count("\n") + rest.count("\n")
        kept = ""
        if pieces:
            try:
                _tree(f"<{name}>{piece}{closed}</{name}>")
                kept = piece + closed
            except etree.XMLSyntaxError as error:
                broken.append(_fault(error, line))
        pieces.append(kept + "\n" * (lines - kept.count("\n")))
        line += lines
        if len(broken) > 1000:
            return "", broken
    return (f"<{name}>{''.join(pieces)}</{name}>" if len(broken) < len(starts) else ""), broken
