from itertools import count

import pytest
from pydantic import TypeAdapter

from server.quiz import reading
from server.session import rules, steps
from server.session.commands import Command, Forbidden, Invalid
from server.session.state import Session
from tests.running import QUIZ

COMMAND = TypeAdapter(Command)
SLIDE = "\n## Slide\n\n```settings\nkind: slide\n```\n"
SLIDES = SLIDE + SLIDE + "\n### Explanation\n\nSo.\n"


class Lecture:
    def __init__(self, text=QUIZ + SLIDES):
        quiz = reading.read("quiz.md", text.encode()).quiz
        self.session = Session("id", "code", "owner", "course", quiz, 0, len(quiz.items))
        self.ids, self.clock = count(1), count(1)

    def do(self, type, **fields):
        command = COMMAND.validate_python({"type": type, **fields})
        self.session = rules.apply(self.session, command, next(self.clock), self.ids)
        return self.place

    @property
    def place(self):
        return self.session.current and self.session.current.item, self.session.phase.value


def test_the_primary_button_walks_the_whole_lecture():
    lecture = Lecture()
    question = ["open", "closed", "results", "revealed"]
    assert [lecture.do("advance") for _ in range(15)] == [
        *((0, phase) for phase in question),
        *((1, phase) for phase in question),
        *((2, phase) for phase in question[:3]),
        (3, "open"),
        (4, "open"),
        (4, "revealed"),
        (None, "ended"),
    ]


@pytest.mark.parametrize("presses", range(15))
def test_every_step_can_be_taken_back(presses):
    lecture = Lecture()
    for _ in range(presses):
        lecture.do("advance")
    item, phase = lecture.place
    lecture.do("advance")
    # A plain slide that has been left counts as revealed, which looks the same.
    assert lecture.do("back") == (item, "revealed" if item == 3 else phase)


def test_a_vote_whose_key_was_shown_never_opens_again():
    lecture = Lecture()
    lecture.do("open", item=0)
    lecture.do("reveal")
    assert [lecture.do("back")[1] for _ in range(3)] == ["results", "closed", "lobby"]
    assert lecture.do("open", item=0) == (0, "revealed")
    lecture.do("revote")
    assert [round.scored for round in lecture.session.rounds] == [True, False]


def test_opening_again_resumes_the_same_round():
    lecture = Lecture()
    for item in (1, 0, 1):
        lecture.do("open", item=item)
    assert [(round.item, round.phase) for round in lecture.session.rounds] == [(1, "open"), (0, "closed")]


def test_a_question_made_on_the_spot_keeps_the_lecturers_place():
    lecture = Lecture()
    lecture.do("open", item=0)
    lecture.do("drop", item=1)
    lecture.do("ask", content={"title": "Lost?", "spec": {"kind": "text"}})
    lecture.do("results")
    assert lecture.do("advance") == (2, "open")


@pytest.mark.parametrize("type", ["close", "results", "reveal", "revote", "back"])
def test_the_lobby_forbids_steps_that_need_an_item(type):
    with pytest.raises(Forbidden):
        Lecture().do(type)


@pytest.mark.parametrize("item", [-1, 5])
def test_an_item_that_does_not_exist_is_named(item):
    with pytest.raises(Invalid, match=f"no item {item}"):
        Lecture().do("open", item=item)


def test_rewording_may_fix_a_typo_but_not_change_what_votes_mean():
    lecture = Lecture()
    lecture.do("open", item=0)
    item = lecture.session.quiz.items[0].model_dump(mode="json")
    lecture.do("reword", item=0, content=item | {"title": "Fixed"})
    assert lecture.session.quiz.items[0].title == "Fixed"
    for spec in ({"kind": "text"}, {"kind": "choice", "options": ["Only", "two"]}):
        with pytest.raises(Invalid):
            lecture.do("reword", item=0, content=item | {"spec": spec})


def test_an_items_timer_closes_its_round_at_the_deadline_however_late_it_is_noticed():
    lecture = Lecture("# T\n\n## Quick?\n\n```settings\ntimer: 30\n```\n")
    lecture.do("open", item=0)
    assert steps.expire(lecture.session, 30.9) is lecture.session
    round = steps.expire(lecture.session, 500).current
    assert (round.phase, round.closed_at) == ("closed", 31)
