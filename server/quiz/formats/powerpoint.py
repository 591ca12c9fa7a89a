"""Question slides: a title with a list of options, which is how TurningPoint's are laid out too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import Any

from . import specs
from .answers import Skip, by_letter
from .archive import BadFile
from .bank import Bank
from .marks import LABEL, ticks
from .markup import Find, from_html
from .office_maths import tex
from .prose import from_plain
from .specs import Answer
from .xmltree import Element

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_EMBED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_EQUATION = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_KEY_IN_NOTES = re.compile(r"(?im)^\s*(?:correct answer|answer|correct|key)\s*:\s*(.+)$")
_ASKS = re.compile(r"(?i)[?？]|…$|\.\.\.$|___|^(?:question|quiz|poll|clicker|q\d|true or false)")


@dataclass(frozen=True)
class _Box:
    """A shape with text, as HTML for each paragraph."""

    name: str
    placeholder: str
    paragraphs: list[str]
    lettered: bool
    position: tuple[int, int]


@dataclass(frozen=True)
class _Slide:
    boxes: list[_Box]
    extras: list[str]
    """Pictures and tables, as HTML."""
    lost: bool
    notes: str
    images: dict[str, bytes]


def read(bank: Bank, data: bytes) -> None:
    import pptx

    bank.format = "PowerPoint"
    try:
        slides = [_slide(slide) for slide in pptx.Presentation(BytesIO(data)).slides]
    except Exception as error:  # python-pptx has no error of its own for a damaged part.
        raise BadFile("The presentation is damaged. Open it in PowerPoint and save it again.") from error
    others = []
    for number, slide in enumerate(slides, 1):
        title = next(
            (box for box in slide.boxes if box.name == "TPQuestion" or "itle" in box.placeholder), None
        )
        title = title or next(iter(slide.boxes), None)
        rest = [box for box in slide.boxes if box is not title]
        stem, options, sure = _split(rest)
        stem = [*(title.paragraphs if title else ()), *stem]
        asks = any(_ASKS.search(re.sub("<[^>]*>", "", paragraph)) for paragraph in stem)
        if title and len(options) > 1 and (sure or asks):
            with bank.question(f"slide {number}"):
                _add(bank, slide, stem, options, sure=sure)
        elif asks:
            bank.skip(f"slide {number}", "It asks something, but has no list of options.")
        else:
            others.append(str(number))
    if others:
        bank.remark(f"slide{'s' * (len(others) > 1)} {', '.join(others)}", "Not a question, so left out.")


def _split(boxes: list[_Box]) -> tuple[list[str], list[str], bool]:
    """The paragraphs that add to the question, the options, and whether they are surely options."""
    paragraphs = [paragraph for box in boxes for paragraph in box.paragraphs]
    labels = [LABEL.match(paragraph) for paragraph in paragraphs]
    typed = sorted((label["letter"].upper(), index) for index, label in enumerate(labels) if label)
    if len(typed) > 1 and "".join(letter for letter, _ in typed) in "ABCDEFGHIJKL" and typed[0][0] == "A":
        stem = [paragraph for paragraph, label in zip(paragraphs, labels, strict=True) if not label]
        return stem, [paragraphs[index] for _, index in typed], True
    if not boxes:
        return [], [], False
    listing = max(boxes, key=lambda box: (box.name == "TPAnswers", box.lettered, len(box.paragraphs)))
    stem = [paragraph for box in boxes if box is not listing for paragraph in box.paragraphs]
    options = listing.paragraphs
    if listing.name != "TPAnswers" and options[0].endswith(("?", ":")):
        stem, options = [*stem, options[0]], options[1:]
    ticked = any(ticks([None] * len(options), options, stars=False)[1])
    return stem, options, listing.name == "TPAnswers" or listing.lettered or ticked


def _add(bank: Bank, slide: _Slide, stem: list[str], options: list[str], *, sure: bool) -> None:
    find: Find = slide.images.get
    labels = [LABEL.match(option) for option in options]
    if not all(labels):
        labels = [None] * len(options)
    texts, right = ticks(
        labels, [label["text"] if label else text for label, text in zip(labels, options, strict=True)]
    )
    if not any(right) and (key := _KEY_IN_NOTES.search(slide.notes)):
        named = by_letter(key[1])
        if named is None or max(named) >= len(options):
            bank.warn(f"The answer in the notes, “{key[1][:40]}”, is not an option's letter.")
        else:
            right = [index in named for index in range(len(options))]
    if not sure and not any(right):
        bank.warn("Its list has no letters. Check that it is a list of options.")
    if slide.lost:
        bank.warn("A chart, drawing or embedded object was left out. Paste it as a picture to keep it.")
    if not any(stem):
        raise Skip("It has no question.")
    answers = [Answer(from_html(text, bank, find), ticked) for text, ticked in zip(texts, right, strict=True)]
    html = "".join(f"<div>{part}</div>" for part in (*stem, *slide.extras))
    spec = specs.choice(answers, multiple=sum(right) > 1)
    bank.add(from_html(html, bank, find), spec, notes=[from_plain(slide.notes)])


def _slide(slide: Any) -> _Slide:
    root: Element = slide.element
    # An equation comes twice: as itself, and as a picture for older programs.
    for fallback in list(root.iter(_FALLBACK)):
        fallback.clear()
    boxes, extras, images, lost = [], [], {}, False
    for shape in root.iter(f"{_P}sp", f"{_P}pic", f"{_P}graphicFrame", f"{_P}cxnSp"):
        about = shape.find(f"*/{_P}cNvPr")
        name = "" if about is None else about.get("name", "")
        holder = shape.find(f"*/{_P}nvPr/{_P}ph")
        placeholder = "" if holder is None else holder.get("type", "body")
        # TurningPoint's own charts, timers and marks.
        if placeholder in ("sldNum", "ftr", "dt") or re.match(
            "TP(?!Question$|Answers$)|CAI|CorShape|Countdown", name
        ):
            continue
        picture = shape.find(f"{_P}blipFill/{_A}blip")
        if picture is not None and (link := picture.get(_EMBED)):
            part = slide.part.related_part(link)
            images[str(part.partname)] = part.blob
            alt = "" if about is None else about.get("descr", "")
            extras.append(f'<img src="{escape(str(part.partname))}" alt="{escape(alt)}">')
        elif (table := shape.find(f".//{_A}tbl")) is not None:
            extras.append(_table(table))
        elif paragraphs := list(_paragraphs(shape)):
            numbering = shape.find(f".//{_A}buAutoNum")
            lettered = numbering is not None and numbering.get("type", "").startswith("alpha")
            corner = shape.find(f".//{_A}off")
            position = (0, 0) if corner is None else (int(corner.get("y", 0)), int(corner.get("x", 0)))
            boxes.append(_Box(name, placeholder.replace("subTitle", "body"), paragraphs, lettered, position))
        elif not placeholder:
            lost = True
    frame = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    return _Slide(
        sorted(boxes, key=lambda box: box.position), extras, lost, frame.text if frame else "", images
    )


def _table(table: Element) -> str:
    rows = (
        "".join(f"<td>{' '.join(_paragraphs(cell))}</td>" for cell in row.iter(f"{_A}tc"))
        for row in table.iter(f"{_A}tr")
    )
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _paragraphs(shape: Element) -> Iterator[str]:
    for paragraph in shape.iter(f"{_A}p"):
        if html := "".join(map(_run, paragraph)).strip():
            yield html


def _run(run: Element) -> str:
    if run.tag == f"{_A}br":
        return "<br>"
    if equations := list(run.iter(_EQUATION)):
        return " ".join(rf"\({escape(tex(equation))}\)" for equation in equations)
    text = escape(run.findtext(f"{_A}t") or "", quote=False)
    # Bold and colour stay behind: on a slide they often show which option is right.
    style = run.find(f"{_A}rPr")
    raised = "0" if style is None else style.get("baseline", "0")
    if (
        style is not None
        and (font := style.find(f"{_A}sym")) is not None
        and font.get("typeface") == "Wingdings"
    ):
        text = text.replace("\uf0fc", "✓")
    tag = "sub" if raised.startswith("-") else "sup"
    return text if raised == "0" else f"<{tag}>{text}</{tag}>"
