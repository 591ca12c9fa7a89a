"""A room's guests: seating them, taking their answers, and telling each what is theirs alone."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import orjson

from ..kinds import Unreadable
from ..session import tokens, views
from ..session.answers import EXPLANATIONS, Verdict, read_answer
from ..session.leaderboard import nickname
from ..session.state import Answer, Phase, Session
from ..session.views import View
from ..store import answers
from ..store.database import Unavailable
from ..store.participants import Arrival, Seat, Status
from .channel import Channel, Push, clock, frame
from .chores import RETRY_SECONDS, Chore, spawn

if TYPE_CHECKING:
    from .room import Room

MAX_PARTICIPANTS = 20_000
BURST, PER_SECOND = 500, 10
"""How many messages a participant may send at once, and in the long run."""

Reply = Callable[[list[View]], None]


@dataclass(eq=False, slots=True)
class Phone:
    """One open socket."""

    token: str
    push: Push
    participant: str = ""

    def reply(self, messages: list[View]) -> None:
        self.push(b"".join(map(frame, messages)))


def _refusal(message: dict[str, Any], verdict: Verdict, detail: str = "") -> View:
    echo = {
        name: value if type(value := message.get(name)) in (int, float) else None for name in ("round", "n")
    }
    return {"type": "refused", **echo, "reason": verdict.value, "detail": detail or EXPLANATIONS[verdict]}


def sees_lecture(seat: Seat) -> bool:
    return seat.status in ("in", "absent")


class Phones:
    def __init__(self, room: "Room") -> None:
        self._room, self._services = room, room.services
        self.channel = Channel()
        self.channel.url = f"{room.services.settings.prefix}/api/poll/{room.code}"
        self.telling = Chore(self._tell_each)
        self.connected: dict[Phone, None] = {}
        self._by_participant: dict[str, list[Phone]] = {}
        self._inside: set[str] = set()
        """Known to be in the session as it now is, which saves a read while a hall fills."""
        self._allowed_at: dict[str, float] = {}
        self._rounds_seen: set[int] = set()

    @property
    def online(self) -> int:
        return len(self._by_participant) + self.channel.polling

    # Seating

    def participant(self, token: str) -> str:
        session = self._room.session
        return tokens.participant(self._services.secret, token, session) if session else ""

    async def seat(self, token: str, *, new: bool = False) -> Seat:
        """Lets the guest in if they may come in. The answer is true of the room's session on return."""
        while session := self._room.session:
            arrival = Arrival(session, self.participant(token))
            if arrival.participant in self._inside and session.current is None and not session.named:
                return Seat("in")
            seat = Seat("absent") if new else await self._services.seats.put(arrival)
            if seat.status == "absent" and session.ended_at is None:
                seat = seat._replace(status=await self._admit(arrival))
            if seat.status == "in" and session is self._room.session:
                self._inside.add(arrival.participant)
            now = self._room.session
            if now and (now.id, now.version) == (session.id, session.version):
                return seat
            new = False
        return Seat("absent")

    async def _admit(self, arrival: Arrival) -> Status:
        if arrival.session.options.locked:
            return "locked"
        if self._room.counts.joined >= MAX_PARTICIPANTS:
            return "full"
        try:
            return await self._services.admissions.put(arrival)
        finally:
            self._room.stirred()

    def personal(self, participant: str, seat: Seat) -> list[View]:
        session = self._room.session
        place = {"type": "seat", "session": session and session.id, "status": seat.status}
        place |= {"ask": seat.ask, "name": seat.name}
        return [self._me(participant, seat.answer), place] if sees_lecture(seat) else [place]

    def _me(self, participant: str, answer: Answer | None) -> View:
        session = self._room.session
        if session is None:
            return {"type": "me", "round": None, "n": 0, "answer": None}
        view = views.own_view(session, session.current, session.phase, answer)
        if session.options.leaderboard:
            standing = self._room.standings.get(participant)
            view |= {"nickname": nickname(participant), **(standing._asdict() if standing else {})}
        return view

    def connect(self, phone: Phone, seat: Seat) -> None:
        self._unseat(phone)
        self.connected[phone] = None
        phone.participant = self.participant(phone.token)
        personal = b"".join(map(frame, self.personal(phone.participant, seat)))
        if not sees_lecture(seat):
            phone.push(personal + frame(clock()))
            return
        self._by_participant.setdefault(phone.participant, []).append(phone)
        self.channel.attach(phone.push, personal)
        self._room.stirred()

    def _unseat(self, phone: Phone) -> None:
        self.channel.detach(phone.push)
        if phone in (tabs := self._by_participant.get(phone.participant, [])):
            tabs.remove(phone)
            if not tabs:
                del self._by_participant[phone.participant]

    def disconnect(self, phone: Phone) -> None:
        self.connected.pop(phone, None)
        self._unseat(phone)
        self._room.stirred()

    async def _reseat(self, phone: Phone) -> None:
        while phone in self.connected:
            try:
                seat = await self.seat(phone.token)
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if phone in self.connected:
                    self.connect(phone, seat)
                return

    def reseat(self, participant: str) -> None:
        """After this participant was removed, or gave their name."""
        for phone in self._by_participant.get(participant, []):
            spawn(self._reseat(phone))
        self.channel.wake()

    def follow(self, old: Session | None, session: Session | None) -> None:
        self._inside.clear()
        if session is None:
            return
        if old is None or old.id != session.id or (old.ended_at and not session.ended_at):
            self._allowed_at.clear()
            self._rounds_seen = {round.id for round in session.rounds}
            for phone in self.connected:
                self._unseat(phone)
                phone.participant = self.participant(phone.token)
                spawn(self._reseat(phone))
            return
        if old.options.locked and not session.options.locked:
            for phone in self.connected:
                if phone.push not in self.channel.listeners:
                    spawn(self._reseat(phone))
            self.channel.wake()
        round, was = session.current, old.current
        reopened = round and round.id in self._rounds_seen and (was is None or was.id != round.id)
        marked = (
            round
            and round.phase is Phase.REVEALED
            and (old.phase is not round.phase or old.quiz is not session.quiz)
        )
        self._rounds_seen.update(round.id for round in session.rounds[-2:])
        if reopened or marked or old.options.leaderboard != session.options.leaderboard:
            self.telling.poke()

    async def _tell_each(self) -> None:
        session = self._room.session
        if session is None or not self._by_participant:
            return
        round = session.current
        # Read behind the pending commits, so that no `me` overtakes a newer `saved`.
        given = await self._services.database.write(answers.in_round, round.id) if round else []
        now = self._room.session and self._room.session.current
        if (now and now.id) != (round and round.id):
            return
        saved = {answer.participant: answer for answer in given}
        for participant, tabs in self._by_participant.items():
            message = frame(self._me(participant, saved.get(participant)))
            for phone in tabs:
                phone.push(message)

    # Answers

    def _within_rate(self, participant: str) -> bool:
        now = time.monotonic()
        allowed_at = max(self._allowed_at.get(participant, now), now) + 1 / PER_SECOND
        if allowed_at - now > BURST / PER_SECOND:
            return False
        self._allowed_at[participant] = allowed_at
        return True

    def hear(self, phone: Phone, data: bytes) -> None:
        self.receive(phone.participant, data, phone.reply, phone)

    def receive(self, participant: str, data: bytes, reply: Reply, sender: Phone | None = None) -> None:
        """Calls `reply` exactly once, and with `saved` only after the commit."""
        try:
            message = orjson.loads(data)
        except orjson.JSONDecodeError:
            message = None
        if not isinstance(message, dict):
            reply([{"type": "error", "detail": "A message must be a JSON object."}])
        elif message.get("type") != "answer":
            reply([])
        elif not self._within_rate(participant):
            reply([_refusal(message, Verdict.TOO_FAST)])
        elif not self._take(participant, message, reply, sender):
            spawn(self._take_after_reload(participant, message, reply, sender))

    def _take(self, participant: str, message: dict[str, Any], reply: Reply, sender: Phone | None) -> bool:
        """False if this room does not know the round."""
        session = self._room.session
        try:
            answer = read_answer(session, participant, message, time.time()) if session else None
        except Unreadable as error:
            reply([_refusal(message, Verdict.UNREADABLE, str(error))])
            return True
        if answer is None:
            return False
        self._services.answers.add(answer, partial(self._judged, answer, reply, sender))
        return True

    async def _take_after_reload(
        self, participant: str, message: dict[str, Any], reply: Reply, sender: Phone | None
    ) -> None:
        # Another node may have opened the round a moment ago.
        self._room.reloading.poke()
        caught_up = await self._room.reloading.settled(RETRY_SECONDS)
        if not self._take(participant, message, reply, sender):
            foreign = _refusal(message, Verdict.CLOSED, "That vote is not part of this session.")
            reply([foreign if caught_up else _refusal(message, Verdict.UNAVAILABLE)])

    def _judged(
        self,
        answer: Answer,
        reply: Reply,
        sender: Phone | None,
        result: tuple[Verdict, Answer | None] | Exception,
    ) -> None:
        verdict, stored = (Verdict.UNAVAILABLE, None) if isinstance(result, Exception) else result
        self._room.stirred()
        if verdict is Verdict.SAVED or verdict is Verdict.REPEAT:
            reply([{"type": "saved", "round": answer.round, "n": answer.n, "value": answer.value}])
            for phone in self._by_participant.get(answer.participant, ()):
                if phone is not sender and verdict is Verdict.SAVED:
                    phone.reply(self._about(answer))
            return
        if verdict is Verdict.REMOVED and sender:
            # Another node may have removed them.
            spawn(self._reseat(sender))
        refusal = _refusal(answer._asdict(), verdict)
        reply([refusal, *self._about(stored)] if verdict is Verdict.STALE and stored else [refusal])

    def _about(self, answer: Answer) -> list[View]:
        """The `me` for a stored answer, whose round need not be the current one."""
        session = self._room.session
        if session is None or (round := session.round(answer.round)) is None:
            return []
        if round is session.current:
            return [self._me(answer.participant, answer)]
        return [views.own_view(session, round, Phase.CLOSED, answer)]
