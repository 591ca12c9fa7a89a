"""Questions, upvotes and pace signals. Their authors are pseudonyms that appear in no other table."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from ..session import voice
from ..session.state import Signal
from ..session.voice import FADE_SECONDS, Asked, Own, Pace, Ruling
from . import tables as t
from .database import upsert
from .sessions import Missing

_q, _s, _u = t.questions.c, t.signals.c, t.upvotes.c
_VOTES = select(func.count()).where(_u.question_id == _q.id).scalar_subquery()
_ASKED = select(_q.id, _q.text, _q.at, _VOTES, _q.status, _q.let_through, _q.silenced).order_by(_q.at)
NO_SUCH_QUESTION = "This question is no longer listed."


class Vote(NamedTuple):
    session: str
    unmoderated: bool
    question: int
    author: str
    up: bool


class Pulse(NamedTuple):
    session: str
    author: str
    pace: Pace | None
    """None takes the author's signal back."""


def _asked(connection: Connection, *which: ColumnElement[bool]) -> list[Asked]:
    return [Asked(*row) for row in connection.execute(_ASKED.where(*which))]


def _lock_sessions(connection: Connection, ids: Collection[str]) -> set[str]:
    """Those that exist. On PostgreSQL the lock keeps two nodes from passing one author's limit together."""
    id = t.sessions.c.id
    return set(connection.scalars(select(id).where(id.in_(ids)).order_by(id).with_for_update(key_share=True)))


def questions(connection: Connection, session_id: str) -> list[Asked]:
    return _asked(connection, _q.session_id == session_id)


def signals(connection: Connection, session_id: str, now: float) -> list[Signal]:
    """Those that have not faded yet."""
    query = select(_s.pace, _s.at).where(_s.session_id == session_id, _s.at > now - FADE_SECONDS)
    return [Signal(*row) for row in connection.execute(query)]


def own(connection: Connection, batch: Sequence[tuple[str, str]], now: float) -> list[Own]:
    """What each author has asked, upvoted and signalled. The batch holds pairs of a session and an author."""
    found: defaultdict[tuple[str, str], Own] = defaultdict(lambda: Own([], [], []))
    sessions, authors = (set(column) for column in zip(*batch, strict=True))
    asked = _ASKED.add_columns(_q.session_id, _q.author).where(_q.author.in_(authors))
    for *question, session, author in connection.execute(asked.where(_q.session_id.in_(sessions))):
        found[session, author].questions.append(Asked(*question))
    upvoted = select(_q.session_id, _u.author, _q.id).join(t.upvotes).where(_u.author.in_(authors))
    for session, author, id in connection.execute(upvoted.where(_q.session_id.in_(sessions))):
        found[session, author].upvoted.append(id)
    unfaded = select(_s.session_id, _s.author, _s.pace, _s.at).where(
        _s.session_id.in_(sessions), _s.author.in_(authors), _s.at > now - FADE_SECONDS
    )
    for session, author, pace, at in connection.execute(unfaded):
        found[session, author].signals.append(Signal(pace, at))
    return [found[pair] for pair in batch]


def ask(connection: Connection, session_id: str, author: str, text: str, now: float) -> int:
    """Returns the question's id. Sending the same text again, as after a lost reply, adds nothing."""
    if not _lock_sessions(connection, [session_id]):
        raise Missing("There is no such session.")
    earlier = _asked(connection, _q.session_id == session_id, _q.author == author)
    if repeated := next((question for question in earlier if question.text == text), None):
        return repeated.id
    counts = select(func.count().filter(_q.status != "hidden"), func.count())
    unhidden, stored = connection.execute(counts.where(_q.session_id == session_id)).one()
    voice.require_may_ask(earlier, unhidden, stored, now)
    row = t.Question(
        id=t.new_number(), session_id=session_id, author=author, text=text, status="pending", at=now
    )
    connection.execute(insert(t.questions), row.model_dump())
    return row.id


def withdraw(connection: Connection, session_id: str, author: str, id: int) -> None:
    theirs = update(t.questions).where(_q.session_id == session_id, _q.id == id, _q.author == author)
    if not connection.execute(theirs, {"text": "", "status": "hidden", "let_through": False}).rowcount:
        raise Missing("You have asked no such question.")
    connection.execute(delete(t.upvotes).where(_u.question_id == id))


def rule(connection: Connection, session_id: str, id: int, ruling: Ruling) -> None:
    this = (_q.session_id == session_id, _q.id == id)
    author = connection.scalar(select(_q.author).where(*this).with_for_update(key_share=True))
    if author is None:
        raise Missing(NO_SUCH_QUESTION)
    new = voice.ruled(_asked(connection, *this)[0], ruling)
    changes = {"status": new.status, "let_through": new.let_through, "silenced": new.silenced}
    connection.execute(update(t.questions).where(*this), changes)
    if ruling == "silence":
        theirs = (_q.session_id == session_id, _q.author == author, _q.status == "pending")
        connection.execute(update(t.questions).where(*theirs), {"status": "hidden"})


def vote(connection: Connection, batch: Sequence[Vote]) -> list[int | None]:
    """Each question's votes afterwards, or None where the voter may not see that question."""
    named = _q.id.in_({one.question for one in batch})
    rows = connection.execute(_ASKED.add_columns(_q.session_id).where(named))
    found = {id: (session, Asked(id, *rest)) for id, *rest, session in rows}

    def allowed(one: Vote) -> bool:
        session, question = found.get(one.question, (None, None))
        return session == one.session and question is not None and voice.is_public(question, one.unmoderated)

    last = sorted({(one.question, one.author): one.up for one in batch if allowed(one)}.items())
    if given := [{"question_id": id, "author": author} for (id, author), up in last if up]:
        connection.execute(upsert(connection, t.upvotes).on_conflict_do_nothing(), given)
    if taken := [{"id": id, "by": author} for (id, author), up in last if not up]:
        theirs = (_u.question_id == bindparam("id"), _u.author == bindparam("by"))
        connection.execute(delete(t.upvotes).where(*theirs), taken)
    votes = dict(connection.execute(select(_q.id, _VOTES).where(named)).all())
    return [votes[one.question] if allowed(one) else None for one in batch]


def signal(connection: Connection, batch: Sequence[Pulse], now: float) -> list[None]:
    """A signal replaces its author's unfaded one, so tapping harder counts for no more."""
    alive = _lock_sessions(connection, {one.session for one in batch})
    last = sorted({(one.session, one.author): one.pace for one in batch if one.session in alive}.items())
    if last:
        unfaded = (_s.session_id == bindparam("id"), _s.author == bindparam("by"), _s.at > now - FADE_SECONDS)
        connection.execute(delete(t.signals).where(*unfaded), [{"id": id, "by": by} for (id, by), _ in last])
    if rows := [{"session_id": id, "author": by, "at": now, "pace": pace} for (id, by), pace in last if pace]:
        connection.execute(upsert(connection, t.signals).on_conflict_do_nothing(), rows)
    return [None] * len(batch)
