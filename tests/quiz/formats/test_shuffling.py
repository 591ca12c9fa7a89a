from collections import Counter

from server.kinds.choice import Choice
from server.quiz.formats.shuffling import SAME_PLACE, key_position, shuffled
from server.quiz.model import Item, Quiz


def quiz_of(*options, count=12, explanation="", **more):
    item = Item(title="Q", spec=Choice(options=options, correct=(0,), **more), explanation=explanation)
    return Quiz(title="T", items=(item,) * count)


def test_a_key_that_is_always_first_is_noticed_at_import(imported):
    (warning,) = imported("Q {=a ~b ~c}\n\n" * 5).warnings
    assert warning.reason.startswith(f"{SAME_PLACE} A")
    assert not imported("Q {=a ~b ~c}\n\nQ {~a =b ~c}\n\n" * 5).warnings
    assert not imported("Q {T}\n\n" * 5).warnings


def test_shuffling_spreads_keys_and_moves_credit_and_feedback_with_them():
    quiz = quiz_of("a", "b", "c", weights=(1, 0.5, 0), feedback=("A!", "B!", "C!"))
    mixed = shuffled(quiz)
    assert Counter(item.spec.correct for item in mixed.items) == {(0,): 4, (1,): 4, (2,): 4}
    for spec in (item.spec for item in mixed.items):
        found = {text: (spec.grade([index]), spec.feedback[index]) for index, text in enumerate(spec.options)}
        assert found == {"a": (1, "A!"), "b": (0.5, "B!"), "c": (0, "C!")}
    assert (key_position(quiz), key_position(mixed), shuffled(quiz)) == ("A", None, mixed)


def test_all_of_the_above_and_abstentions_stay_in_place():
    mixed = shuffled(
        quiz_of("x", "y", "All of the above", "None of these answers are correct.", "Pass", abstain=(4,))
    )
    assert len({item.spec.options[2:] for item in mixed.items}) == 1
    assert {item.spec.correct for item in mixed.items} == {(0,), (1,)}


def test_nothing_moves_where_a_text_names_a_letter():
    for quiz in (quiz_of("x", "y", "Both A and B"), quiz_of("x", "y", explanation="Option A is right.")):
        assert (shuffled(quiz), key_position(quiz)) == (quiz, None)
