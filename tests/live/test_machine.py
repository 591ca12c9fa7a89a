"""Random lectures against the real process. Each runs twice, with a different key to one of its items."""

import os
import re
from collections import Counter

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.lecturers import browser, linked
from tests.routes import ROUTES
from tests.running import eventually, ok

LECTURES = int(os.environ.get("SHOWHANDS_TEST_LECTURES", "2"))
ITEM = "\n## Question {}\n\n- [{}] A\n- [{}] B\n- [ ] C\n\n### Explanation\n\n{}\n\n### Notes\n\n{}\n"
SECRETS = ("x", " ", "Because", "Ask why"), (" ", "x", "Since", "Wait")
ITEMS, GUESTS = range(3), range(3)
SECRET_ITEM = 1
STEPS = ["advance", "advance", "advance", "back", "close", "results", "reveal", "revote", "end"]
ANSWERS = st.lists(
    st.tuples(st.sampled_from(GUESTS), st.integers(0, 1), st.integers(1, 4), st.integers(0, 3)), max_size=4
)
"""Who answers, how many rounds late, with which `n`, and which option, of which the last does not exist."""
READS = [
    route.path
    for route in ROUTES
    if route.method == "GET"
    and {"code", "session_id"} & route.parameters
    and route.parameters <= {"code", "session_id", "index", "name"}
]
_RANDOM = re.compile(r'"(round|now|tag|started_at|nickname)":[^,}]+|(data:image|recap#)[^"]+')
"""Ids, times, the QR code and the recap's link."""


def alike(first, second):
    """Counts and standings follow a moment after the step that changes them."""
    try:
        eventually(lambda: first() == second())
    except AssertionError:
        assert first() == second()


class Twin:
    def __init__(self, server, secrets):
        items = (ITEM.format(item, *(secrets if item == SECRET_ITEM else SECRETS[0])) for item in ITEMS)
        self.lecture = lecture = server.lecture("# Quiz\n" + "".join(items))
        self.guests = [browser(server) for _ in GUESTS]
        for guest in self.guests:
            ok(guest.post("/api/join", json={"code": lecture.code}))
        self.projector = linked("projector", server.api, lecture)
        self.acknowledged = {}

    def rounds(self):
        query = "SELECT id, item, phase, revealed_at FROM rounds WHERE session_id = ? ORDER BY position"
        return self.lecture.server.sql(query, self.lecture.id)

    def state(self):
        return ok(self.projector.get(f"{self.lecture.path}/projector/state"))

    def comparable(self, reply):
        text = reply.text.replace(self.lecture.id, "").replace(self.lecture.code, "")
        return reply.status_code, _RANDOM.sub("", text)

    def answer(self, guest, age, n, option):
        round, _, phase, _ = self.rounds()[-1 - age :][0]
        message = {"type": "answer", "round": round, "n": n, "value": [option]}
        reply = self.guests[guest].post(f"/api/send/{self.lecture.code}", json=message)
        if ok(reply)["messages"][0]["type"] == "saved":
            assert phase == "open" or self.acknowledged[round, guest] == option
            self.acknowledged[round, guest] = option
        return self.comparable(reply)

    def fetchable(self):
        ids = {
            "code": self.lecture.code,
            "session_id": self.lecture.id,
            "index": SECRET_ITEM,
            "name": "state",
        }
        return {
            (name, path): self.comparable(client.get(path.format(**ids)))
            for name, client in (("guest", self.guests[0]), ("projector", self.projector))
            for path in READS
            if (name == "projector") == ("/sessions/" in path)
        }

    def stored_is_acknowledged_is_shown(self):
        stored = Counter((round, *value) for round, value in self.lecture.stored())
        assert stored == Counter((round, option) for (round, _), option in self.acknowledged.items())
        if self.state()["phase"] in ("results", "revealed"):
            state = eventually(lambda: "results" in (state := self.state()) and state)
            assert state["results"]["summary"]["counts"] == [stored[state["round"], i] for i in range(3)]
        else:
            assert "results" not in self.state()


class Lectures(RuleBasedStateMachine):
    def __init__(self, server):
        super().__init__()
        self.server, self.twins = server, [Twin(server, secrets) for secrets in SECRETS]
        self.restarted = self.revealed = False

    def command(self, type, **fields):
        replies = [twin.comparable(twin.lecture.attempt(type, **fields)) for twin in self.twins]
        assert replies[0] == replies[1] and replies[0][0] in (200, 409)
        rounds = self.twins[0].rounds()
        self.revealed |= any(item == SECRET_ITEM and revealed_at for _, item, _, revealed_at in rounds)

    @initialize(leaderboard=st.booleans(), answers=ANSWERS)
    def begin(self, leaderboard, answers):
        self.command("options", options={"leaderboard": leaderboard})
        self.command("open", item=SECRET_ITEM)
        self.vote([(0, 0, 1, 0), *answers])

    @rule(type=st.sampled_from(STEPS))
    def step(self, type):
        self.command(type)

    @rule(item=st.sampled_from(ITEMS))
    def open(self, item):
        self.command("open", item=item)

    @rule(answers=ANSWERS)
    def vote(self, answers):
        for answer in answers:
            first, second = (twin.answer(*answer) for twin in self.twins)
            assert first == second or self.revealed

    @precondition(lambda self: not self.restarted)
    @rule()
    def restart(self):
        """Once in a lecture, since it takes seconds."""
        before = [twin.state() for twin in self.twins]
        self.server.restart()
        self.restarted = True
        alike(lambda: [twin.state() for twin in self.twins], lambda: before)

    @invariant()
    def check(self):
        """Nothing is lost, and nothing that can be fetched depends on an unrevealed key."""
        for twin in self.twins:
            twin.stored_is_acknowledged_is_shown()
        if not self.revealed:
            alike(*(twin.fetchable for twin in self.twins))

    def teardown(self):
        for twin in self.twins:
            for client in (*twin.guests, twin.projector):
                client.close()


def test_random_lectures_lose_nothing_and_leak_no_key(own_server, database_env, sort):
    server = own_server(env=database_env(sort))
    few = settings(max_examples=LECTURES, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Lectures(server), settings=few)


def test_the_key_changes_what_can_be_fetched_at_the_reveal_and_no_sooner(server):
    lectures = Lectures(server)
    lectures.begin(leaderboard=True, answers=[(1, 0, 1, 1)])
    for step in ("close", "results", "revote", "results", "end", "back"):
        lectures.step(step)
        lectures.check()
    lectures.step("reveal")
    assert lectures.twins[0].fetchable() != lectures.twins[1].fetchable()
