"""XML from strangers, as a tree that knows its lines: no entities, no network, no namespaces."""

import re

from lxml import etree

from .archive import BadFile

Element = etree._Element

MAX_DEPTH = 100

_TOO_DEEP = etree.XPath("boolean(/*" + "/*" * MAX_DEPTH + ")")


def parse(text: str) -> Element:
    """The root element of text that is already decoded. Raises BadFile."""
    # The declaration goes, as it may name another encoding or, in a pasted file, follow blank lines.
    text = re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text)
    # huge_tree admits an image of over 10 MB. The file's size and the depth have limits of their own.
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg or "It is empty")
        raise BadFile(f"The XML is not well formed: {cause.strip()}.", f"line {error.lineno}") from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise BadFile("The XML declares entities, which are not read. Remove them.")
    if _TOO_DEEP(root):
        raise BadFile(f"The XML is nested more than {MAX_DEPTH} deep.")
    if root.tag.startswith("{"):
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2]
    return root


def content(element: Element | None) -> str:
    """An element's text. Some writers put HTML there as child elements, which count as text."""
    if element is None:
        return ""
    children = (etree.tostring(child, encoding="unicode") for child in element)
    return (element.text or "") + "".join(children)
