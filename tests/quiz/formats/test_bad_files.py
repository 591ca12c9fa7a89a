"""Any bytes give a quiz or a located error."""

import io
import zipfile

import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.quiz.formats import archive, bank, sheets
from server.quiz.formats.spreadsheet import template
from server.quiz.model import QuizError

SPLINTERS = [
    *"{}=~#:%$\\<>&\"'`*,;|[]\n\t ",
    *(
        "\n\n",
        "::",
        "->",
        "..",
        "####",
        "\\(",
        "\\)",
        "$$",
        "```",
        "[html]",
        "[markdown]",
        "1e999",
        "-1",
        "²",
        "\0",
    ),
    *(
        "A) ",
        "B. ",
        "ANSWER: ",
        "✓",
        "<p>",
        "<pre>",
        "<table><tr><td>",
        "<img src='data:,'>",
        "<math>",
        "<svg>",
        "Q?",
    ),
]
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(["", *SPLINTERS])), max_size=6
)


def mutated(data, changes):
    for place, length, splinter in changes:
        at = int(place * len(data))
        data = data[:at] + splinter.encode() + data[at + length :]
    return data


def read_or_refused(imported, data):
    try:
        reading = imported(data)
    except QuizError as error:
        assert error.remarks
        assert all(remark.reason for remark in error.remarks)
    else:
        assert all(remark.where and remark.reason for remark in reading.skipped)


@given(
    st.sampled_from([b"", b"PK\x03\x04", b"<quiz>", b"<?xml ", b"Question,A,B,Correct\n", b"::a::"]),
    st.binary(),
)
def test_any_bytes(imported, start, rest):
    read_or_refused(imported, start + rest)


@settings(max_examples=200)
@given(
    st.sampled_from(
        [
            "Q {=a ~b}\n\n",
            "Q?\nA) a\nB) b\nANSWER: A\n",
            "**Q1.** Q?\nA) a\nB) b\n<details>\n",
            "Question,A,B,Correct,Type\n",
            "Type,Title,Correct\nMCQ,",
        ]
    ),
    st.lists(st.sampled_from(SPLINTERS), max_size=30),
)
def test_any_text(imported, start, splinters):
    read_or_refused(imported, start + "".join(splinters))


@pytest.mark.parametrize(
    "path",
    [
        "gift/moodle_questions.gift.txt",
        "gift/peg_multiLineFeedback1.gift",
        "aiken/moodle_aiken_errors.txt",
        "moodle-xml/moodle_sample_questions_with_old_image_tag.xml",
        "qti12/numeric_margin_error.xml",
        "qti12/canvas_export_rezipped.zip",
    ],
)
@settings(max_examples=40)
@given(changes=edits)
def test_mutated_samples(imported, shared, path, changes):
    read_or_refused(imported, mutated((shared / "samples" / path).read_bytes(), changes))


def presentation():
    deck, out = pptx.Presentation(), io.BytesIO()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Q?", "A. x\nB. y"
    deck.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "part"),
    [(template(), "xl/worksheets/sheet1.xml"), (presentation(), "ppt/slides/slide1.xml")],
    ids=["xlsx", "pptx"],
)
@settings(max_examples=20)
@given(changes=edits)
def test_mutated_office_files(imported, zipped, data, part, changes):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        files = {name: source.read(name) for name in source.namelist()}
    read_or_refused(imported, zipped(files | {part: mutated(files[part], changes)}))


@pytest.mark.parametrize("name", ["../bank.xml", "/bank.xml", "C:\\bank.xml", "a/../../bank.xml"])
def test_a_path_outside_the_archive_is_refused(imported, zipped, name):
    with pytest.raises(QuizError, match="outside itself"):
        imported(zipped({name: "<quiz/>"}))


def test_a_zip_bomb_is_refused_even_if_it_lies_about_its_size(imported, zipped, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED", 2**20)
    bomb = zipped({"xl/workbook.xml": bytes(2**21)})
    with pytest.raises(QuizError, match="unpacks to more than 1 MB"):
        imported(bomb)
    with pytest.raises(QuizError, match="damaged"):
        imported(bomb.replace((2**21).to_bytes(4, "little"), (100).to_bytes(4, "little")))


def test_limits_on_questions_cells_and_depth(imported, monkeypatch):
    monkeypatch.setattr(bank, "MAX_ITEMS", 3)
    monkeypatch.setattr(sheets, "MAX_CELLS", 20)
    for data, limit in (
        ("Q {T}\n\n" * 4, "more than 3 questions"),
        (template(), "more than 20 cells"),
        (f"<quiz>{'<a>' * 101}{'</a>' * 101}</quiz>", "more than 100 deep"),
    ):
        with pytest.raises(QuizError, match=limit):
            imported(data)


def test_formats_that_are_not_read_say_what_to_do(imported, zipped):
    for data, advice in (
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "paste them"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as"),
        ("<?xml version='1.0'?><html/>", "neither Moodle XML nor QTI"),
    ):
        with pytest.raises(QuizError, match=advice):
            imported(data)
