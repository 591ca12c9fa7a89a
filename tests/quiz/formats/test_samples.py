"""Public files from Moodle, Canvas and other tools read as their sources say."""

import json
from collections import Counter

import pytest

from server.quiz.render import plain


@pytest.fixture
def sample(shared, imported):
    return lambda path: imported((shared / "samples" / path).read_bytes(), "upload")


def summary(item):
    """A choice's key counted from 1, or the kind's name."""
    spec = item.spec
    return "+".join(str(index + 1) for index in spec.right) if spec.name == "choice" else spec.name


@pytest.mark.parametrize(
    ("path", "expected", "skipped"),
    [
        ("gift/moodle_questions.gift.txt", "text match 1 1+3 number text 2 1 1", 0),
        ("gift/giftplay_matematicas.gift", "4 1 3 2 3 1+2 1 2", 0),
        ("aiken/moodle_questions.aiken.txt", "2 1", 0),
        ("aiken/moodle_aiken_errors.txt", "1 2", 3),
        ("moodle-xml/moodle_truefalse.xml", "2 1", 0),
        ("moodle-xml/moodle_multichoice.xml", "2", 0),
        ("moodle-xml/moodle_multianswer.xml", "", 1),
        ("moodle-xml/moodle_sample_questions_with_old_image_tag.xml", "3", 1),
        ("moodle-xml/amc_QCM.xml", "1 4 1+2+6 1 1+3 1 1 number text slide 1", 2),
        ("qti12/all_canvas_simple_1.2.xml", "1 1 text 4+5+6 1 match number text", 2),
        ("qti12/question_group.xml", "1 1 1 1 1 1 1 1 1 1", 0),
        ("qti12/canvas_export_rezipped.zip", "1 1 1+2 text", 0),
    ],
)
def test_kinds_and_keys(sample, path, expected, skipped):
    reading = sample(path)
    assert " ".join(map(summary, reading.quiz.items)) == expected
    assert len(reading.skipped) == skipped
    assert all(remark.where.startswith("line ") for remark in reading.skipped)


def test_every_example_in_moodles_gift_guide_is_read(sample):
    reading = sample("gift/moodle_examples.txt")
    kinds = Counter(item.spec.name for item in reading.quiz.items)
    assert kinds == {"choice": 23, "text": 9, "number": 8, "match": 3}
    assert not reading.skipped


@pytest.mark.parametrize("name", ["escapeAll", "numerical1", "options1", "multiLineFeedback1"])
def test_gift_agrees_with_an_independent_grammar(sample, shared, name):
    parsed = json.loads((shared / f"samples/gift/peg_{name}.json").read_text(encoding="utf-8"))
    items = sample(f"gift/peg_{name}.gift").quiz.items
    kinds = {"MC": "choice", "TF": "choice", "Short": "text", "Numerical": "number"}
    assert [item.spec.name for item in items] == [kinds[question["type"]] for question in parsed]
    for item, question in zip(items, parsed, strict=True):
        if question["type"] == "MC" and question["stem"]["format"] != "html":
            choices = question["choices"]
            assert list(map(plain, item.spec.options)) == [choice["text"]["text"] for choice in choices]
            credits = [max(0, (choice["weight"] or 100 * choice["isCorrect"]) / 100) for choice in choices]
            assert [item.spec.grade([index]) for index in range(len(choices))] == credits


def test_partial_credit_comes_across(sample):
    items = sample("gift/moodle_questions.gift.txt").quiz.items
    assert [items[3].spec.grade(picked) for picked in ([0, 2], [0], [0, 1, 2])] == [1, 0.5, 0]
    assert [items[4].spec.grade(value) for value in (1, 5, 5.1)] == [1, 1, 0]
    assert [items[5].spec.grade(text) for text in ("frog", "Cat", "Dog")] == [1, 0.5, 0]
    assert (len(items[1].spec.pairs), items[1].spec.distractors) == (4, ("Chat",))
    number = sample("moodle-xml/amc_QCM.xml").quiz.items[7].spec
    assert [number.grade(value) for value in (290, 285, 295, 301)] == [1, 0.5, 0.5, 0]


def test_canvas_margins_and_ranges(sample):
    margin = sample("qti12/numeric_margin_error.xml").quiz.items[0].spec
    assert (margin.answer, margin.tolerance) == (77, 7)
    quiz = sample("qti12/all_canvas_simple_1.2.xml").quiz
    assert quiz.title == "Every Canvas Interaction"
    assert [quiz.items[6].spec.grade(value) for value in (0, 41.5, 42, 43)] == [1, 1, 1, 0]


def test_images_come_across_and_sound_is_named_as_lost(sample):
    reading = sample("moodle-xml/moodle_multichoice.xml")
    assert len(reading.quiz.files) == len(reading.contents) == 4
    assert ["bonjour.mp3" in remark.reason for remark in reading.warnings] == [True]


def test_a_name_that_gives_the_key_away_is_not_shown_to_students(sample):
    item = sample("moodle-xml/moodle_truefalse.xml").quiz.items[0]
    assert "(False)" in item.notes
    assert "False" not in item.title + item.prompt


def test_an_unknown_latex_command_costs_only_a_warning(sample):
    assert any("\\ce" in remark.reason for remark in sample("moodle-xml/amc_QCM.xml").warnings)
