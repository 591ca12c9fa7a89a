import base64

import pytest

from server.quiz.model import QuizError


def question(kind, body="", stem="Q", style="html"):
    text = f'<questiontext format="{style}"><text><![CDATA[{stem}]]></text></questiontext>'
    return f'<question type="{kind}">{text}{body}</question>\n'


def answers(**fractions):
    return "".join(
        f'<answer fraction="{value}"><text>{text}</text></answer>' for text, value in fractions.items()
    )


def bank(*questions):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(questions)}</quiz>'


GOOD = question("multichoice", answers(a=0, b=100))


def test_a_question_that_lacks_every_optional_field_imports(imported):
    body = '<answer><text>a</text></answer><answer fraction="100"><text>b</text></answer>'
    reading = imported(
        f'<quiz><question type="multichoice"><questiontext>Q</questiontext>{body}</question></quiz>'
    )
    (item,) = reading.quiz.items
    assert (item.title, item.spec.options, item.spec.right, reading.warnings) == ("Q", ("a", "b"), [1], ())


@pytest.mark.parametrize(
    ("single", "several"), [("true", False), ("1", False), ("false", True), (" 0 ", True)]
)
def test_single_has_four_spellings(imported, single, several):
    (item,) = imported(
        bank(question("multichoice", f"<single>{single}</single>{answers(a=0, b=100)}"))
    ).quiz.items
    assert item.spec.select_all is several


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (question("cloze"), "cloze"),
        (question("multichoice", answers(a=100)), "fewer than two"),
        (question("multichoice", answers(a="lots", b=0)), "not a number"),
        (question("truefalse", answers(true=0, false=0)), "one of them right"),
        (question("multichoice", answers(a=100, b=0)).replace(">a<", ">R&D<"), "&amp;"),
        (question("multichoice", answers(a=100, b=0)).replace(">a<", ">a<br><"), "not well formed"),
        (question("essay", stem="<center>" * 2000 + "<b>x</b>"), "nested too deeply"),
    ],
    ids=range(7),
)
def test_one_unsupported_or_broken_question_is_named_and_the_rest_import(imported, broken, cause):
    reading = imported(bank(GOOD, broken, GOOD))
    assert reading.places == ("line 3", "line 5")
    assert [(remark.where, cause in remark.reason) for remark in reading.skipped] == [("line 4", True)]


def test_a_file_that_is_cut_short_says_so(imported):
    reading = imported(bank(GOOD, GOOD)[:-30])
    assert (len(reading.quiz.items), [remark.where for remark in reading.skipped]) == (1, ["line 4"])


def test_images_with_one_name_stay_apart(imported, png):
    def pictured(colour):
        file = f'<file name="a b.png" encoding="base64">{base64.b64encode(png(colour)).decode()}</file>'
        return question("essay", stem='<img src="@@PLUGINFILE@@/a%20b.png">').replace(
            "</text>", f"</text>{file}"
        )

    reading = imported(bank(pictured("red"), pictured("blue"), pictured("red")))
    shown = [reading.contents[reading.quiz.files[item.prompt[4:-1]]] for item in reading.quiz.items]
    assert (shown, len(reading.contents)) == ([png("red"), png("blue"), png("red")], 2)


@pytest.mark.parametrize(
    ("style", "title"),
    [("html", r"\*a\* **b**"), ("markdown", "*a* **b**"), ("plain_text", r"\*a\* \<b>b\</b>")],
)
def test_each_text_format_is_read_as_itself(imported, style, title):
    assert imported(bank(question("essay", stem="*a* <b>b</b>", style=style))).quiz.items[0].title == title


def test_ordering_one_gap_and_case(imported):
    words = "".join(f"<selectoption><text>{w}</text><group>1</group></selectoption>" for w in ("is", "are"))
    order, gap, text = imported(
        bank(
            question("ordering", answers(b=2, a=1, c=3)),
            question("gapselect", words, stem="Data [[2]] plural."),
            question("shortanswer", f"<usecase>1</usecase>{answers(CO=100)}"),
        )
    ).quiz.items
    assert order.spec.steps == ("a", "b", "c")
    assert (gap.title, gap.spec.right) == ("Data _____ plural.", [1])
    assert [text.spec.grade(typed) for typed in ("CO", "Co")] == [1, 0]


def test_entities_are_refused(imported, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("secret", encoding="utf-8")
    with pytest.raises(QuizError, match="declares entities"):
        imported(f'<!DOCTYPE quiz [<!ENTITY x SYSTEM "{secret.as_uri()}">]><quiz>{GOOD}&x;</quiz>')


def test_of_several_translations_the_first_is_kept(imported):
    reading = imported(
        '<quiz><question type="multichoice"><questiontext format="html"><text><![CDATA['
        '<span lang="en" class="multilang">Ready?</span><span class="multilang" lang="de">Fertig?</span>'
        ']]></text></questiontext><answer fraction="100"><text>{mlang en}yes{mlang}{mlang de}ja{mlang}</text>'
        '</answer><answer fraction="0"><text>no</text></answer></question></quiz>'
    )
    (item,) = reading.quiz.items
    assert (item.title, item.spec.options) == ("Ready?", ("yes", "no"))
    assert ["several languages" in remark.reason for remark in reading.warnings] == [True]


def test_what_programs_leave_out_is_taken_as_they_meant_it(imported):
    shared = question("multichoice", answers(a=50, b=50, c=0))
    several, holds = imported(bank(shared, question("truefalse", answers(false=100)))).quiz.items
    assert (several.spec.grade([0, 1]), several.spec.select_all, holds.spec.right) == (1, True, [1])
