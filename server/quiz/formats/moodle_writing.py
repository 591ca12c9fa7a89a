"""Writes Moodle XML."""

import base64
import posixpath
from collections.abc import Mapping
from urllib.parse import quote

from lxml import etree

from ..model import Item
from .moodle_text import to_html
from .outgoing import Outgoing, percent
from .prose import printable
from .xmltree import Element


def document(questions: list[str]) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(questions)}</quiz>\n'


def question(item: Item, out: Outgoing, images: Mapping[str, bytes]) -> str:
    root = etree.Element("question", type=out.type)

    def rich(parent: Element, tag: str, markdown: str, *, inline: bool = True) -> Element:
        files: dict[str, bytes] = {}

        def address(name: str) -> str:
            if name not in images:
                return ""
            files[name] = images[name]
            return f"@@PLUGINFILE@@/{quote(name)}"

        field = _field(parent, tag, to_html(markdown, address, inline=inline), format="html")
        for name, data in files.items():
            folder, base = posixpath.split(printable(f"/{name}"))
            path = f"{folder.rstrip('/')}/"
            _leaf(field, "file", base64.b64encode(data).decode(), name=base, path=path, encoding="base64")
        return field

    _field(root, "name", out.name)
    rich(root, "questiontext", out.stem, inline=False)
    rich(root, "generalfeedback", item.explanation, inline=False)
    _leaf(root, "defaultgrade", "0" if out.type == "description" else "1")
    for tag, value in _settings(item, out).items():
        _leaf(root, tag, value)
    for place, answer in enumerate(out.answers, 1):
        if out.type == "matching":
            _field(rich(root, "subquestion", answer.text), "answer", answer.feedback)
            continue
        if out.type in ("multichoice", "ordering"):
            element = rich(root, "answer", answer.text)
        elif out.type == "numerical":
            value, _, tolerance = answer.text.partition(":")
            element = _field(root, "answer", value)
            _leaf(element, "tolerance", tolerance)
        else:
            element = _field(root, "answer", answer.text.lower() if out.type == "truefalse" else answer.text)
        element.set("fraction", str(place) if out.type == "ordering" else percent(answer.credit))
        rich(element, "feedback", answer.feedback)
    if out.type == "numerical" and (name := getattr(item.spec, "unit", "")):
        unit = etree.SubElement(etree.SubElement(root, "units"), "unit")
        _leaf(unit, "multiplier", "1")
        _leaf(unit, "unit_name", name)
    if item.tags:
        tags = etree.SubElement(root, "tags")
        for tag in item.tags:
            _field(tags, "tag", tag)
    return etree.tostring(root, encoding="unicode", pretty_print=True)


def _settings(item: Item, out: Outgoing) -> dict[str, str]:
    match out.type:
        case "multichoice":
            # Explanations name options by their letters, so these must not move.
            return {
                "single": str(not out.multiple).lower(),
                "shuffleanswers": "false",
                "answernumbering": "ABCD",
            }
        case "shortanswer":
            return {"usecase": str(int(getattr(item.spec, "case_sensitive", False)))}
        case "matching":
            return {"shuffleanswers": "true"}
        case "ordering":
            grading = "LONGEST_ORDERED_SUBSET"
            return {"layouttype": "VERTICAL", "selecttype": "ALL", "selectcount": "0", "gradingtype": grading}
    return {}


def _leaf(parent: Element, tag: str, text: str, **attributes: str) -> None:
    etree.SubElement(parent, tag, attributes).text = printable(text)


def _field(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    field = etree.SubElement(parent, tag, attributes)
    _leaf(field, "text", text)
    return field
