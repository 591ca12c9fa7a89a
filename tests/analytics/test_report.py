from dataclasses import replace
from random import Random

import numpy as np
import orjson
import pytest
from scipy.stats import binomtest

from server.analytics.report import session_report
from server.analytics.statistics import sign_test, wilson
from server.kinds import KINDS
from server.kinds.choice import Choice
from server.kinds.text import Text
from server.quiz.model import Item
from server.session.state import Pacing, Phase, Question, Signal
from tests.analytics.classes import MONDAY, choice, lecture, picks


def said(report):
    return {(finding.flag, finding.item): finding for finding in report.findings}


@pytest.mark.parametrize(("right", "n"), [(0, 1), (0, 10), (7, 10), (10, 10), (81, 263), (2600, 5000)])
def test_interval_and_sign_test_agree_with_scipy(right, n):
    assert wilson(right, n) == pytest.approx(binomtest(right, n).proportion_ci(method="wilson"), abs=1e-12)
    assert sign_test(right, n - right) == pytest.approx(binomtest(right, n, alternative="greater").pvalue)


def test_a_latecomers_missing_answer_is_not_wrong_but_silence_is():
    votes = [(0, [0, 1, None, None]), (1, [0, 1, 0, 0])]
    report = session_report(lecture([choice()] * 2, votes, joined={3: 150}))

    assert [student.score for student in report.students] == [1, 0, 0.5, 1]
    assert (report.items[0].present, report.items[0].answers, report.alpha_n) == (3, 2, 3)


def test_silence_is_not_wrong_while_voting_is_open():
    votes = [(0, [0, 0]), (1, [0, None], {"phase": Phase.OPEN, "closed_at": None})]
    assert [s.score for s in session_report(lecture([choice()] * 2, votes)).students] == [1, 1]


def test_unasked_skipped_and_dropped_items_count_for_nothing():
    columns = picks(np.random.default_rng(0), 40, 5)
    plain = session_report(lecture([choice()] * 4, list(enumerate(columns[:4]))))
    votes = [*enumerate(columns), (5, [])]
    padded = session_report(lecture([choice()] * 7, votes, dropped=frozenset({4})))

    assert (padded.alpha, padded.scores, padded.students) == (plain.alpha, plain.scores, plain.students)
    assert padded.items[4].flags == ["dropped"]
    assert [(item.asked, item.counts, item.correct_share) for item in padded.items[5:]] == [
        (True, [0, 0, 0, 0], None),
        (False, [0, 0, 0, 0], None),
    ]


def test_abstentions_count_among_the_answers():
    item = Item(title="Q", spec=Choice(options=("a", "b", "No idea"), correct=(0,), abstain=(2,)))
    report = session_report(lecture([item], [(0, [0] * 6 + [1] * 2 + [2] * 8)]))

    assert (report.items[0].answers, report.items[0].abstentions) == (16, 8)
    assert report.items[0].correct_share == 6 / 16
    assert report.items[0].flags == ["abstentions"]


def test_gain_is_over_those_who_voted_twice():
    first, second = [0, 0, 1, 1, 1, 1, 0, None], [0, 1, 0, 0, 0, 2, None, 0]
    item = session_report(lecture([choice()], [(0, first), (0, second)])).items[0]

    (vote,) = item.revotes
    assert (vote.paired, vote.wrong_to_right, vote.right_to_wrong, vote.gain) == (6, 3, 1, 0.5)
    assert vote.moves[0] == {"from": "B", "to": "A", "n": 3}
    assert item.counts == [3, 4, 0, 0]


def test_gain_is_undefined_when_all_were_right():
    assert session_report(lecture([choice()], [(0, [0, 0]), (0, [0, 1])])).items[0].revotes[0].gain is None


def test_a_vote_after_the_reveal_earns_nothing_and_is_no_discussion():
    votes = [(0, [0, 1] * 15), (0, [0] * 30, {"scored": False})]
    report = session_report(lecture([choice()], votes))

    assert sum(student.points for student in report.students) == 15
    assert "discussion_helped" not in report.items[0].flags


def test_planted_troubles_open_the_report():
    random = np.random.default_rng(3)
    columns = picks(random, 200, 12, slope=(1.2, 2), silence=0)
    columns[2] = random.permutation([0] * 40 + [3] * 140 + [1] * 20).tolist()
    columns[4] = [
        (pick, 3 if pick else 2) for pick in random.permutation([0] * 110 + [1, 2, 3] * 30).tolist()
    ]
    columns[6], columns[7] = (random.permutation([0] * 90 + [1, 2] * 55).tolist() for _ in range(2))
    votes = [*enumerate(columns), (6, [0] * 60 + [1] * 140), (7, [0] * 190 + [1] * 10)]
    items = [choice(2 if item == 9 else 0) for item in range(12)]

    report = session_report(lecture(items, votes))

    assert report.findings[0].flag == "suspect_key"
    assert {
        ("suspect_key", 9),
        ("misconception", 2),
        ("confident_error", 4),
        ("discussion_failed", 6),
    } <= set(said(report))
    assert said(report)["misconception", 2].text == (
        "140 of 200 (70%) answered D (“Option 4”), and 40 of 200 (20%) were right."
    )
    assert len(report.findings) == 5
    assert "discussion_helped" in report.items[7].flags
    assert report.items[9].flags == ["suspect_key"]


def test_a_question_that_most_got_wrong_comes_before_a_discussion_that_mended_one():
    votes = [(0, [0, 1] * 10 + [0, 2] * 10), (0, [0] * 40), (1, [0] * 19 + [1, 2, 3] * 7)]
    findings = session_report(lecture([choice()] * 2, votes)).findings
    assert [(finding.flag, finding.item) for finding in findings] == [("hard", 1), ("discussion_helped", 0)]


def test_a_mistake_that_nearly_all_share_is_a_reason_to_check_the_key():
    (finding,) = session_report(lecture([choice(1)], [(0, [0] * 14 + [1])])).findings

    assert (finding.flag, finding.fixes[0].label) == ("misconception", "Make A the key")
    assert finding.text.endswith("Check the key before you teach it again.")


def test_strong_students_are_told_from_weak_ones():
    columns = picks(np.random.default_rng(4), 150, 8, slope=(2, 3))
    item = session_report(lecture([choice()] * 8, list(enumerate(columns)))).items[0]

    key = next(answer for answer in item.common if answer.right)
    assert key.strong / item.strong > key.weak / item.weak + 0.3
    assert item.strong + item.weak <= item.answers


def test_a_common_typed_answer_can_be_accepted():
    item = Item(title="Q", spec=Text(accept=("overfitting",)))
    typed = ["high variance"] * 9 + ["High  Variance"] * 3 + ["Overfitting"] * 8

    (finding,) = session_report(lecture([item], [(0, typed)])).findings

    assert finding.text.startswith("12 of 20 (60%) answered “high variance”")
    assert [fix.command for fix in finding.fixes] == [
        {"type": "key", "item": 0, "value": "high variance", "also": True}
    ]


def test_pace_signals_open_questions_and_leavers_are_reported():
    votes = [(item, [0] * count) for item, count in enumerate([40, 38, 20, 18])]
    record = replace(
        lecture([choice()] * 4, votes),
        signals=[Signal("lost", MONDAY + 290 + 2 * n) for n in range(12)],
        questions=[
            Question(1, "Why a kernel?", MONDAY, 2, "pending"),
            Question(2, "What is K?", MONDAY, 9, "shown"),
            Question(3, "Spam", MONDAY, 30, "hidden"),
            Question(4, "Exam?", MONDAY, 30, "answered"),
        ],
    )

    found = said(session_report(record))

    assert "minute 4, around question 3" in found["pace", None].text
    assert "“lost” 12 times" in found["pace", None].text
    assert found["questions", None].text == "The foremost, with 9 upvotes: “What is K?”"
    assert found["participation", None].text == "40 students answered question 1, and 18 answered question 4."


def test_one_students_signals_are_not_the_class_falling_behind():
    signals = [Signal("lost", MONDAY + 121 * n) for n in range(3)]
    assert session_report(replace(lecture([choice()], [(0, [0] * 5)]), signals=signals)).findings == []


def test_self_paced_answers_have_no_answer_time():
    assert session_report(lecture([choice()], [(0, [0])], pacing=Pacing())).items[0].seconds is None


@pytest.mark.parametrize("students", [0, 1, 5, 40])
def test_every_kind_is_reported_for_any_class(students):
    random = Random(students)
    items = [Item(title=name, spec=kind.examples().spec) for name, kind in KINDS.items()]
    votes = [
        (index, [(item.spec.simulate(random, right=random.random() < 0.5), None) for _ in range(n)])
        for index, item in enumerate(items)
        for n in [students * item.spec.answerable] * 2
    ]

    report = session_report(lecture(items, votes))

    assert [entry["answers"] for entry in orjson.loads(orjson.dumps(report))["items"]] == [
        students * item.spec.answerable for item in items
    ]
    assert bool(report.findings) == (students == 40)
