import io

import pptx
import pytest
from lxml import etree

EQUATION = """<a14:m xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main">
<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"><f><fPr/><num><r><t>1</t></r></num>
<den><sSup><e><r><t>x</t></r></e><sup><r><t>2</t></r></sup></sSup></den></f></oMath></a14:m>"""


@pytest.fixture
def deck():
    return pptx.Presentation()


def add(deck, title, *lines):
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(lines)
    return slide


def saved(deck):
    out = io.BytesIO()
    deck.save(out)
    return out.getvalue()


def test_question_slides_are_read_and_the_others_named(imported, deck):
    add(deck, "Agenda", "Models", "Data")
    add(deck, "Which is largest?", "Mars", "Jupiter ✓", "Venus")
    add(deck, "Clicker", "Pick one.", "A. x", "B. y").notes_slide.notes_text_frame.text = "Answer: A"
    add(deck, "The best kernel", "Box", "Gaussian").placeholders[1].name = "TPAnswers"
    add(deck, "Any questions?")
    reading = imported(saved(deck), "deck.pptx")
    assert [(item.title, item.prompt, item.spec.options, item.spec.right) for item in reading.quiz.items] == [
        ("Which is largest?", "", ("Mars", "Jupiter", "Venus"), [1]),
        ("Clicker", "Pick one.", ("x", "y"), [0]),
        ("The best kernel", "", ("Box", "Gaussian"), []),
    ]
    assert [remark.where for remark in reading.warnings + reading.skipped] == [
        "slide 4",
        "slide 1",
        "slide 5",
    ]


def test_pictures_powers_and_equations_come_across(imported, deck, png):
    slide = add(deck, "Which?", "A. 10", "B. ")
    slide.shapes.add_picture(io.BytesIO(png()), 0, 0)
    first, second = slide.placeholders[1].text_frame.paragraphs
    power = first.add_run()
    power.text = "3"
    power.font._element.set("baseline", "30000")
    second._p.append(etree.fromstring(EQUATION))
    reading = imported(saved(deck))
    assert reading.quiz.items[0].spec.options == ("10<sup>3</sup>", r"$\frac{1}{{x}^{2}}$")
    assert list(reading.contents.values()) == [png()]
