import pytest

from server.quiz.model import QuizError
from server.quiz.render import plain


def seen(reading):
    return [(plain(i.title), list(map(plain, i.spec.options)), i.spec.right) for i in reading.quiz.items]


@pytest.mark.parametrize(
    "layout",
    [
        "Q?\nA) x\nB) y\nANSWER: B\n",
        "Q?\nA.x\nB.y\nANSWER:B\n",
        "Q?\n\nA. x\n\nB. y\n\nAnswer: b\n\n",
        "1. Q?\r\n  (a) x\r\n  (b) y\r\nCorrect answer: B) y\r\n",
        "Question 7: Q?\nA: x\nB: y\n**Answer:** y\n",
        "Q?\nA) x  B) y\nANSWER: B\n",
        "Q?\nA. x\nB. y ✓\n",
        "Q?\n\n- A. x\n\n- B. y ✔️\n\n",
        "Q?\na) x\n*b) y\n",
        "Q?\na) x\nb) y *\n\n",
        "Q?\n* A. x\n* B. y ✓\n",
        "Q?\nA. x\n✓ B. y\n",
        "Q?\nA. x\nB. y (correct)\n",
        "Q?\n• x\n• y ✓\n\n",
        "Q?\n1. x\n2. y ✓\n\n",
        "Q?\nx\ny ✓\n\n",
        "Q?\nA. x\nB. y [correct]\n",
        "Q?\nA. x ❌\nB. y ✅\n",
        "Q?\nA) x\n**B) y**\n\n",
        "**1. Q?**\n\n**A.** x\n**B.** y\n\n**Correct Answer: B**\n\n---\n\n",
        "Q? a) x b) y\nAns. b\n",
        "Q?\nA) x\nB) y\nThe correct answer is B.\n",
        "Q?\nA) x\nB) y\nAnswer:\nB\n\n",
        "Q?\na.\tx\nb.\ty\nANS: B\tPTS: 1\n",
        "1. Q?\na) x\nb) y\n\nAnswer key\n1. B\n\n",
        "1. Q?\n(A) x\n(B) y\nAnswers: 1-B\n",
        "Q?\na) x\nb) y\n\n**Answer key (part one):**\n\n1. B) y\n\n",
        "Q?\vA. x\vB. y ✓\v",
        "Question: Q?\nOption a: x\nOption b: y\nCorrect Answer: b\n\n",
        "Q?\nA) x\nB) y\nRichtige Antwort: B\n",
        "Q?\nA) x\nB) y\nBonne réponse : b\n",
        "Q?\n- x\n- y\nПравильный ответ: y\n\n",
        "1.\nQ?\nA) x\nB) y\nAnswer: B) y\n",
        "1. Q?\n[] x\n[*] y\n\n",
    ],
)
def test_layouts_read_alike(imported, layout):
    reading = imported(layout * 2)
    assert seen(reading) == [("Q?", ["x", "y"], [1])] * 2
    assert not reading.skipped + reading.warnings


@pytest.mark.parametrize(
    ("key", "right"), [("B) C", [1]), ("A) Go, C) R", [0, 2]), ("A, C. Both have a collector.", [0, 2])]
)
def test_a_key_that_repeats_or_explains_its_options_names_only_those(imported, key, right):
    assert seen(imported(f"Q?\nA) Go\nB) C\nC) R\nAnswer: {key}"))[0][2] == right


def test_options_with_no_mark_make_a_poll(imported):
    reading = imported("Week 3\n\nHow fast?\nA. Slow\nB. Fast\n\nWhat is unclear?\n")
    assert (reading.format, reading.quiz.title) == ("pasted text", "Week 3")
    assert [(item.spec.name, item.spec.graded) for item in reading.quiz.items] == [
        ("choice", False),
        ("text", False),
    ]


@pytest.mark.parametrize(
    "stem", ["E. coli is what?", "A. Einstein was what?", "C. elegans is what?", "3.5 is what?"]
)
def test_a_question_may_start_like_an_option(imported, stem):
    reading = imported(f"Q?\nA. x\nB. y ✓\n\n{stem}\nA. x ✓\nB. y\n")
    assert seen(reading) == [("Q?", ["x", "y"], [1]), (stem, ["x", "y"], [0])]


def test_statements_before_the_options_stay_in_the_question(imported):
    (item,) = imported("Which hold?\na) p\nb) q\nA) a only\nB) both\nANSWER: B").quiz.items
    assert (plain(item.prompt), item.spec.options) == ("a) p b) q", ("a only", "both"))


def test_wrapped_options_several_keys_and_explanations(imported):
    text = "Q?\nA) one\nmore\nB) two\nC) int*\nANSWER: A, C\nExplanation: Because.\n\nR?\nAnswer: 42\n"
    first, second = imported(text).quiz.items
    assert (list(map(plain, first.spec.options)), first.spec.right) == (["one more", "two", "int*"], [0, 2])
    assert (first.explanation, first.spec.select_all, second.spec.answer) == ("Because.", True, 42)


def test_a_program_keeps_its_lines_and_is_not_taken_for_gift(imported):
    (item,) = imported("What prints?\nif x:\n    d = {}\nA) {=}\nB) 2\nANSWER: B").quiz.items
    assert (item.title, item.prompt) == ("What prints?", "if x:\\\n&nbsp;&nbsp;&nbsp;&nbsp;d = {}")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("R?\nA) x\nB) y\nANSWER: D", "does not name"),
        ("R?\nA) x\nB) y", "no ANSWER line"),
        ("R?\nA) x\nB) y\nB) z\nANSWER: B", "does not name"),
        ("R?\nA) x ✓\nB) y\nANSWER: B", "different options"),
        ("R?\nA) x\nB) y\nANSWER: A) y", "different options"),
        ("R?\nx\ny\nANSWER: B", "no options"),
        ("R?\nA) x\nB) y\nOikea vastaus: B", "is its key"),
        ("R?\nA) x\nB) y\nANSWER: A) perhaps and B) too", "several options"),
    ],
)
def test_a_doubtful_key_skips_only_its_question(imported, broken, cause):
    good = "Q?\nA) x\nB) y\nANSWER: B\n"
    reading = imported(f"{good}\n{broken}\n\n{good}")
    assert seen(reading) == [("Q?", ["x", "y"], [1])] * 2
    assert [(remark.where, cause in remark.reason) for remark in reading.skipped] == [("line 6", True)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings_read_alike_and_a_guess_is_said(imported, encoding):
    reading = imported("Größe der Straße?\nA) über\nB) für\nANSWER: B\n".encode(encoding))
    assert seen(reading) == [("Größe der Straße?", ["über", "für"], [1])]
    assert bool(reading.warnings) is (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "question", "options"),
    [
        ("cp1251", "Какая планета самая большая?", ["Марс", "Юпитер"]),
        ("cp1250", "Która planeta jest największa?", ["Księżyc", "Jowisz"]),
        ("cp1253", "Ποιος πλανήτης είναι ο μεγαλύτερος?", ["Άρης", "Δίας"]),
        ("shift_jis", "いちばん大きい惑星はどれですか？", ["火星", "木星"]),
        ("gbk", "哪一个行星是最大的？", ["火星", "木星"]),
        ("cp1252", "How wide is a red blood cell?", ["8 mm", "8 µm"]),
    ],
)
def test_legacy_encodings_keep_their_letters(imported, encoding, question, options):
    text = "{}\nA) {}\nB) {}\nANSWER: B\n".format(question, *options)
    assert seen(imported(text.encode(encoding))) == [(question, options, [1])]


def test_prose_is_refused_with_a_hint(imported):
    with pytest.raises(QuizError, match="options that start with A, B"):
        imported("Dear all,\n\nthe lecture is in room 4.\n")


def test_a_quiz_file_that_quotes_other_formats_stays_a_quiz_file(imported):
    reading = imported(
        "# T\n\n## Valid GIFT?\n\n```\nQ {=a ~b}\nA) x\nB) y\nANSWER: A\n```\n\n- [x] Yes\n- [ ] No\n"
    )
    assert seen(reading) == [("Valid GIFT?", ["Yes", "No"], [0])]


@pytest.mark.parametrize("options", ["A. w\tC. y\nB. x\tD. z", "a) w   b) x\nc) y   d) z"])
def test_options_in_columns_are_put_in_order(imported, options):
    assert seen(imported(f"Q?\n{options}\nAnswer: C")) == [("Q?", ["w", "x", "y", "z"], [2])]


def test_an_answer_key_goes_by_number_and_names_what_it_could_not_place(imported):
    reading = imported("4. Q?\na) x\nb) y\n7. R?\na) x\nb) y\n\nAnswers\n7. A\n   Since x.\n4. B\n9. A\n")
    assert seen(reading) == [("Q?", ["x", "y"], [1]), ("R?", ["x", "y"], [0])]
    assert reading.quiz.items[1].explanation == "Since x."
    assert [(remark.where, "question 9" in remark.reason) for remark in reading.warnings] == [
        ("line 12", True)
    ]


def test_a_star_that_may_be_text_never_becomes_the_key_silently(imported):
    reading = imported("Optimal?\nA. DFS\nB. A*\n\nA pointer?\nA. int p\nB. int *\n")
    assert seen(reading)[0] == ("Optimal?", ["DFS", "A*"], [])
    assert (reading.warnings[-1].where, "*" in reading.warnings[-1].reason) == ("line 5", True)
