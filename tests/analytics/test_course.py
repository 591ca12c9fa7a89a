from datetime import date

from server.analytics.course import course_report
from server.analytics.digest import digest
from server.kinds.choice import Choice
from server.quiz.model import Item
from tests.analytics.classes import MONDAY, WEEK, choice, lecture


def report(*records):
    return course_report([digest(record) for record in records])


def test_attendance_and_scores_by_week():
    course = report(
        lecture([choice()], [(0, [0, 1])], start=MONDAY + WEEK),
        lecture([choice()], [(0, [0, 0, 0, 1])]),
        lecture([choice()], [(0, [1, 1])], start=MONDAY + 2 * 86_400),
    )
    assert [(week.monday, week.sessions, week.attendance, week.mean_score) for week in course.weeks] == [
        (date(2026, 9, 7), 2, 4, 0.5),
        (date(2026, 9, 14), 1, 2, 0.5),
    ]


def test_returning_students_are_never_traced_between_named_and_anonymous_sessions():
    course = report(
        lecture([], [], students=["a", "b"]),
        lecture([], [], students=["a", "c"], names=["Ada", "Cy"], start=MONDAY + WEEK),
        lecture([], [], students=["b", "c", "d"], start=MONDAY + 2 * WEEK),
    )
    assert [session.returning for session in course.sessions] == [None, None, 1]


def test_tags_pool_their_answers_and_the_weakest_comes_first():
    items = [choice(tags=("Kernels", "easy")), choice(tags=("kernels",)), choice(tags=("kernels",))]
    course = report(lecture(items, [(0, [0, 0]), (1, [0, 1]), (2, [1, 1])], dropped=frozenset({2})))
    assert [(tag.name, tag.questions, tag.answers, tag.correct_share) for tag in course.tags] == [
        ("Kernels", 2, 4, 0.75),
        ("easy", 1, 2, 1),
    ]


def test_the_same_question_is_compared_even_with_its_options_shuffled():
    before = Item(title="K?", spec=Choice(options=("10", "20"), correct=(1,)))
    after = Item(title="K?", spec=Choice(options=("20", "10"), correct=(0,)))
    other = Item(title="K?", spec=Choice(options=("1", "2"), correct=(0,)))
    course = report(
        lecture([before, choice()], [(0, [0, 1]), (1, [0])], planned=1),
        lecture([other, after, choice()], [(0, [0]), (1, [0, 0]), (2, [0])], start=MONDAY + WEEK, planned=2),
    )
    (repeat,) = course.repeats
    assert [(asking.item, asking.correct_share) for asking in repeat.askings] == [(0, 0.5), (1, 1)]
