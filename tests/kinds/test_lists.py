"""Kinds whose answers are positions in a list: choice, scale, order and match."""

from itertools import permutations

import pytest
from pydantic import ValidationError

from server.kinds import Unreadable
from server.kinds.choice import Choice
from server.kinds.match import Match
from server.kinds.order import Order
from server.kinds.scale import Scale

ABC = ("a", "b", "c")


def test_several_ticks_mean_select_all_unless_any_one_is_accepted():
    every, either = Choice(options=ABC, correct=(0, 2)), Choice(options=ABC, correct=(0, 2), multiple=False)
    assert [every.grade(every.parse(value)) for value in ([2, 0], [0], [0, 1, 2])] == [1, 0, 0]
    assert [either.grade([index]) for index in range(3)] == [1, 0, 1]


def test_weights_give_partial_credit_that_is_never_negative():
    spec = Choice(options=(*ABC, "d"), weights=(0.33333, 0.33333, 0.33333, -1), multiple=True)
    assert [spec.grade(value) for value in ([0, 1, 2], [0], [0, 3])] == [1, 0.3333, 0]


def test_a_second_key_keeps_a_single_choice_single():
    spec = Choice(options=ABC, correct=(0,))
    for changed in (spec.accepting([1], also=True), spec.revised(Choice(options=ABC, correct=(0, 1)))):
        assert changed.public(str) == spec.public(str)
        assert [changed.grade([index]) for index in range(3)] == [1, 1, 0]


def test_an_abstention_stands_alone():
    with pytest.raises(Unreadable, match="not both"):
        Choice(options=ABC, abstain=(2,), multiple=True).parse([0, 2])


@pytest.mark.parametrize("options", [("b", "a", "c"), ("a", "b"), ("x", "a", "b")])
def test_options_that_were_voted_on_cannot_move(options):
    with pytest.raises(Unreadable, match="keep their number and order"):
        Choice(options=ABC).revised(Choice(options=options))


def test_a_scale_from_zero_averages_from_zero():
    assert Scale(labels=("0 never", "1", "2 always")).summarise([0, 0, 2, 2])["mean"] == 1
    assert Scale().summarise([0, 4])["mean"] == 3


def test_the_shown_order_is_the_same_whatever_the_right_order_is():
    assert len({tuple(Order(steps=steps).public(str)["steps"]) for steps in permutations("abcd")}) == 1
    matches = [
        Match(pairs=tuple(zip("xy", rest, strict=False)), distractors=rest[2:]) for rest in permutations(ABC)
    ]
    assert all(spec.public(str) == matches[0].public(str) for spec in matches)


def test_one_misplaced_step_costs_one_step():
    spec = Order(steps=tuple("abcde"))
    assert spec.grade(spec.right[1:] + spec.right[:1]) == 0.75


@pytest.mark.parametrize("typo", ["fitt", "fti", "Fit ", "fut"])
def test_fixing_a_typo_keeps_right_answers_right(typo):
    order = Order(steps=("split", typo, "tune", "test"))
    assert order.revised(Order(steps=("split", "fit", "tune", "test"))).grade(order.right) == 1
    match = Match(pairs={"a": typo, "b": "two", "c": typo}, distractors="three")
    assert (
        match.revised(Match(pairs={"a": "fit", "b": "two", "c": "fit"}, distractors="three")).grade(
            match.right
        )
        == 1
    )


def test_mending_the_right_order_regrades_what_students_meant():
    spec = Order(steps=ABC)
    meant = [spec.listed.index(step) for step in "bac"]
    assert spec.revised(Order(steps=tuple("bac"))).grade(meant) == 1


def test_steps_that_look_the_same_are_an_error():
    with pytest.raises(ValidationError, match="Two steps are the same"):
        Order(steps=("stir", "wait", "stir"))
