"""Random lectures, run twice with different secrets, through the real rooms and a real database."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import orjson
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from pydantic import TypeAdapter

from server.live.hub import Hub
from server.live.services import Services
from server.quiz import reading
from server.session import views
from server.session.commands import Command, Forbidden, Invalid
from server.session.state import Phase
from server.settings import Settings
from server.store import accounts, answers, schema
from server.store.database import Database, sqlite_url

COMMAND = TypeAdapter(Command)
ITEM = (
    "\n## Question {0}\n\n- [{1}] A\n- [{2}] B\n- [ ] C\n\n### Explanation\n\n{3} {0}\n\n### Notes\n\n{3}\n"
)
QUIZZES = [
    reading.read("quiz.md", ("# Quiz\n" + "".join(ITEM.format(i, *secrets) for i in range(3))).encode()).quiz
    for secrets in (("x", " ", "Because"), (" ", "x", "Since"))
]
GUESTS = ["ada", "ben", "cy"]
ITEMS = st.integers(0, 2)


def comparable(view):
    """Without the ids, which are random."""
    return re.sub(rb'"(session|code)":"\w+"|"round":\d+', b"", orjson.dumps(view))


class Lectures(RuleBasedStateMachine):
    def __init__(self, installation, database):
        super().__init__()
        self.installation, self.database = installation, database
        self.runner = asyncio.Runner()
        self.hub = Hub(Services(installation, database))
        owner = database.write_now(accounts.owner_id, 0)
        self.twins = [self.runner.run(self.hub.start(owner, quiz)) for quiz in QUIZZES]
        self.acknowledged = {}

    def rooms(self):
        return [self.runner.run(self.hub.room(twin.code)) for twin in self.twins]

    def command(self, **command):
        refused = []
        for twin in self.twins:
            try:
                self.runner.run(self.hub.command(twin.id, COMMAND.validate_python(command)))
            except (Forbidden, Invalid) as error:
                refused.append(str(error))
        assert not refused or refused == [refused[0]] * 2

    @rule(type=st.sampled_from(["advance", "advance", "back", "close", "results", "reveal", "revote", "end"]))
    def step(self, type):
        self.command(type=type)

    @rule(item=ITEMS)
    def open(self, item):
        self.command(type="open", item=item)

    @rule(guest=st.sampled_from(GUESTS), age=st.integers(0, 1), n=st.integers(1, 4), option=st.integers(0, 3))
    def answer(self, guest, age, n, option):
        async def send(room):
            round = room.session.rounds[-1 - age]
            await room.phones.seat(guest)
            replies = asyncio.Queue()
            message = orjson.dumps({"type": "answer", "round": round.id, "n": n, "value": [option]})
            room.phones.receive(room.phones.participant(guest), message, replies.put_nowait)
            reply = (await replies.get())[0]
            if reply["type"] == "saved":
                key = round.id, room.phones.participant(guest)
                assert round.phase is Phase.OPEN or self.acknowledged[key] == [option]
                self.acknowledged[key] = [option]
            return comparable(reply)

        if len(self.rooms()[0].session.rounds) > age:
            first, second = (self.runner.run(send(room)) for room in self.rooms())
            assert first == second

    @rule()
    def restart(self):
        before = [room.phones.channel.whole["state"] for room in self.rooms()]
        self.runner.run(self.hub.close())
        self.hub = Hub(Services(self.installation, self.database))
        assert [room.phones.channel.whole["state"] for room in self.rooms()] == before

    @invariant()
    def acknowledged_is_stored_is_shown(self):
        stored = {}
        for room in self.rooms():
            for round in room.session.rounds:
                for answer in self.database.write_now(answers.in_round, round.id):
                    stored[round.id, answer.participant] = answer.value
            state = orjson.loads(room.projector.whole["state"])
            assert ("results" in state) == (state["phase"] in ("results", "revealed"))
            if "results" in state:
                values = [value for (round, _), value in stored.items() if round == state["round"]]
                assert state["results"]["summary"]["counts"] == [values.count([i]) for i in range(3)]
        assert stored == self.acknowledged

    @invariant()
    def nothing_a_guest_or_projector_gets_depends_on_an_unrevealed_key(self):
        async def fetchable(room):
            session, seat = room.session, await room.phones.seat(GUESTS[0])
            seen = {}
            if session.phase is not Phase.REVEALED:
                seen["live"] = [
                    orjson.loads(channel.whole["state"]) for channel in (room.phones.channel, room.projector)
                ]
                seen["own"] = room.phones.personal(room.phones.participant(GUESTS[0]), seat)
            for index in range(3):
                if (found := views.reachable(session, index)) and found[1] is Phase.REVEALED:
                    assert any(round.revealed_at for round in session.rounds_of(index))
                elif found:
                    seen[str(index)] = views.item_view(session, *found, None, views.Figures())
            return comparable(seen)

        first, second = (self.runner.run(fetchable(room)) for room in self.rooms())
        assert first == second

    def teardown(self):
        self.runner.run(self.hub.close())
        self.runner.close()


def test_random_lectures_lose_nothing_and_leak_no_key(tmp_path, database_env, sort, monkeypatch):
    monkeypatch.setattr("server.live.room.TALLY_WAIT_SECONDS", 60)
    database = Database(database_env(sort).get("SHOWHANDS_DATABASE_URL") or sqlite_url(tmp_path))
    schema.upgrade(database)
    lectures = partial(Lectures, Settings(data=tmp_path), database)
    # In a thread of its own, because Playwright keeps an event loop running in the main one.
    with closing(database), ThreadPoolExecutor() as pool:
        few = settings(max_examples=12, stateful_step_count=30)
        pool.submit(run_state_machine_as_test, lectures, settings=few).result()
