"""QTI as tools other than Canvas write it, and Canvas's zips."""

from html import escape

import pytest

from server.quiz.model import QuizError


def material(html):
    return f'<material><mattext texttype="text/html">{escape(html)}</mattext></material>'


def rule(condition, score, more=""):
    return f"<respcondition {more}><conditionvar>{condition}</conditionvar>{score}</respcondition>"


def equal(value, response="r"):
    return f'<varequal respident="{response}">{value}</varequal>'


def points(value, more=""):
    return f"<setvar {more}>{value}</setvar>"


def response(cardinality="Single", ident="r", left=""):
    labels = "".join(
        f'<flow_label><response_label ident="{x}">{material(x)}</response_label></flow_label>' for x in "abc"
    )
    inside = f"{left and material(left)}<render_choice>{labels}</render_choice>"
    return f'<response_lid ident="{ident}" rcardinality="{cardinality}">{inside}</response_lid>'


def document(rules, responses=None, stem="Q"):
    presentation = f"<presentation><flow>{material(stem)}{responses or response()}</flow></presentation>"
    item = f"<item>{presentation}<resprocessing>{rules}</resprocessing></item>"
    return f'<questestinterop><assessment title="T"><section>{item}</section></assessment></questestinterop>'


@pytest.mark.parametrize(
    ("rules", "grades"),
    [
        (rule(equal("a"), points(0)) + rule(equal("b"), points(1)), [0, 1, 0]),
        (
            rule(equal("a"), points(1)) + rule(equal("b"), points(4)) + rule(equal("c"), points(-1)),
            [0.25, 1, 0],
        ),
        (rule(f"<or>{equal('a')}{equal('c')}</or>", points(100)), [1, 0, 1]),
        (rule(equal("c"), points("SCORE.max"), 'title="correct"') + rule("<other/>", points(0)), [0, 0, 1]),
        (rule(equal("a"), points(1, 'varname="D2L_Incorrect"')) + rule(equal("b"), points(1)), [0, 1, 0]),
        (rule(equal("a"), points(1, 'action="Subtract"')) + rule(equal("b"), points(1)), [0, 1, 0]),
    ],
    ids=range(6),
)
def test_the_key_is_what_scores(imported, rules, grades):
    (item,) = imported(document(rules)).quiz.items
    assert [item.spec.grade([index]) for index in range(3)] == grades


@pytest.mark.parametrize(
    ("rules", "half"),
    [
        (rule(f"{equal('a')}<not>{equal('b')}</not>{equal('c')}", points(100)), 0),
        (
            rule(equal("a"), points(2))
            + rule(f"<not>{equal('b')}</not>", points(2))
            + rule(equal("c"), points(2)),
            0.5,
        ),
    ],
    ids=range(2),
)
def test_what_stands_under_not_is_no_key(imported, rules, half):
    (item,) = imported(document(rules, response("Multiple"))).quiz.items
    assert (item.spec.right, item.spec.grade([0])) == ([0, 2], half)


def test_ordering_and_matching_are_known_by_their_shape(imported):
    order = imported(document(rule("".join(map(equal, "cab")), points(100)), response("Ordered")))
    assert order.quiz.items[0].spec.steps == ("c", "a", "b")
    rules = rule(equal("b", "x"), points(50)) + rule(equal("a", "y"), points(50))
    spec = (
        imported(document(rules, response(ident="x", left="X") + response(ident="y", left="Y")))
        .quiz.items[0]
        .spec
    )
    assert (spec.pairs, spec.distractors) == ((("X", "b"), ("Y", "a")), ("c",))


def test_a_blank_filled_from_a_list_does_not_accept_the_whole_list(imported):
    field = "<fieldlabel>question_type</fieldlabel><fieldentry>fill_in_multiple_blanks_question</fieldentry>"
    listed = response(ident="response_x").replace("<response_label", '<response_label answer_type="dropdown"')
    text = document(rule(equal("b", "response_x"), points(100)), listed, stem="It is [x].")
    (item,) = imported(text.replace("<item>", f"<item><itemmetadata>{field}</itemmetadata>")).quiz.items
    assert (item.title, item.spec.right) == ("It is _____.", [1])


def test_a_key_that_is_no_option_is_not_guessed(imported):
    reading = imported(document(rule(equal("z"), points(1))))
    assert not reading.quiz.items
    assert "none of its options" in reading.skipped[0].reason


@pytest.mark.parametrize(
    "source",
    [
        "%24IMS-CC-FILEBASE%24/Week%201/a.png?canvas_download=1",
        "$IMS_CC_FILE_BASE$/Week 1/a.png",
        r"week 1\A.PNG",
    ],
)
def test_images_are_found_by_partial_paths(imported, zipped, png, source):
    files = {
        "export/imsmanifest.xml": "<manifest/>",
        "export/g1/g1.xml": document(rule(equal("a"), points(1)), stem=f'<img src="{source}">'),
        "export/web_resources/Other/a.png": png("blue"),
        "export/web_resources/Week 1/a.png": png("red"),
        "__MACOSX/export/g1/._g1.xml": b"\0<questestinterop",
    }
    assert list(imported(zipped(files), "export.zip").contents.values()) == [png("red")]


def test_a_course_export_gives_each_question_once(imported, zipped):
    quiz = document(rule(equal("a"), points(1)))
    files = {"imsmanifest.xml": "", "g1/assessment_qti.xml": quiz, "non_cc_assessments/g1.xml.qti": quiz}
    assert len(imported(zipped(files)).quiz.items) == 1


def test_a_group_drawn_from_an_absent_bank_is_named(imported):
    group = "<section><selection><sourcebank_ref>b1</sourcebank_ref></selection></section>"
    reading = imported(document(rule(equal("a"), points(1))).replace("<item>", f"{group}<item>"))
    assert "bank that is not in the file" in reading.skipped[0].reason


def test_qti_2_is_refused_by_name(imported, zipped):
    with pytest.raises(QuizError, match="QTI 2"):
        imported(zipped({"imsmanifest.xml": "", "a.xml": "<assessmentItem/>"}))
