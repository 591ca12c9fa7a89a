"""Deleting for good. Each returns the session ids that it touched. Only a scrub empties SQLite's log."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection, delete, exists, or_, select, update

from ..session.commands import Forbidden
from ..session.state import Round, Session
from . import answers, sessions, terms
from . import tables as t

_a, _n, _p, _s = t.answers.c, t.names.c, t.participants.c, t.sessions.c
_g, _q, _u = t.signals.c, t.questions.c, t.upvotes.c


def _require_owner(connection: Connection, user_id: str, course_id: str | None) -> None:
    if course_id is not None and terms.find(connection, user_id, course_id).owner_id != user_id:
        raise Forbidden("Only the course's owner can delete its data.")


def _require_ended(session: Session) -> None:
    if session.ended_at is None and not session.practice:
        raise Forbidden(f"The session “{session.code}” is still running. End it first.")


def session(connection: Connection, user_id: str, session_id: str) -> set[str]:
    doomed = sessions.load(connection, session_id)
    _require_owner(connection, user_id, doomed.course_id)
    _require_ended(doomed)
    connection.execute(delete(t.sessions).where(_s.id == session_id))
    if doomed.course_id:
        _forget_the_absent(connection, doomed.course_id)
    return {doomed.code}


def course(connection: Connection, user_id: str, course_id: str) -> set[str]:
    _require_owner(connection, user_id, course_id)
    code = terms.find(connection, user_id, course_id).code
    doomed = [sessions.load(connection, id) for id in terms.load(connection, course_id).sessions]
    for one in doomed:
        _require_ended(one)
    connection.execute(delete(t.courses).where(t.courses.c.id == course_id))
    return {code, *(one.code for one in doomed)}


def student(
    connection: Connection, user_id: str, course_id: str, phones: Collection[str], key: str | None
) -> set[str]:
    """Deletes what these participants left in any session of the course, and the roster's row `key`."""
    _require_owner(connection, user_id, course_id)
    attended = select(_s.id).join(t.participants).where(_s.course_id == course_id, _p.id.in_(phones))
    touched = [_without(connection, id, phones) for id in connection.scalars(attended.distinct()).all()]
    _forget_the_absent(connection, course_id)
    kept = terms.load(connection, course_id)
    roster = [vars(row) for row in kept.roster if row.key != key]
    claims = {claim: whose for claim, whose in kept.decisions.items() if key is None or whose != key}
    terms.change(connection, course_id, {"roster": roster, "claims": claims})
    return {one.code for one in touched}


def traces(connection: Connection, within: Session, participant: str, author: str) -> list[str]:
    """The ended sessions of `within`'s course in which a phone left something under these pseudonyms."""
    left = or_(
        exists().where(_p.session_id == _s.id, _p.id == participant),
        exists().where(_q.session_id == _s.id, _q.author == author),
        exists().where(_q.session_id == _s.id, _u.question_id == _q.id, _u.author == author),
        exists().where(_g.session_id == _s.id, _g.author == author),
    )
    akin = _s.course_id == within.course_id if within.course_id else _s.id == within.id
    return list(connection.scalars(select(_s.id).where(akin, _s.ended_at.is_not(None), left).order_by(_s.id)))


def anonymous(connection: Connection, within: Session, participant: str, author: str) -> set[str]:
    """Deletes a phone's `traces`. Running sessions are spared, or it would undo a removal or a silencing."""
    ids = traces(connection, within, participant, author)
    codes = {_without(connection, id, [participant]).code for id in ids}
    asked_there = select(_q.id).where(_q.session_id.in_(ids))
    connection.execute(delete(t.upvotes).where(_u.author == author, _u.question_id.in_(asked_there)))
    connection.execute(delete(t.questions).where(_q.author == author, _q.session_id.in_(ids)))
    connection.execute(delete(t.signals).where(_g.author == author, _g.session_id.in_(ids)))
    return codes


def remove(connection: Connection, session_id: str, participant: str) -> set[str]:
    """Deletes their answers in one session. Their row stays, so that the same phone cannot come back."""
    changed = _unquoted(connection, session_id, [participant])
    theirs = update(t.participants).where(_p.session_id == session_id, _p.id == participant)
    if not connection.execute(theirs.values(removed=True)).rowcount:
        raise sessions.Missing("There is no such participant.")
    _delete_answers(connection, session_id, [participant])
    return {changed.code}


def _without(connection: Connection, session_id: str, phones: Collection[str]) -> Session:
    changed = _unquoted(connection, session_id, phones)
    connection.execute(delete(t.participants).where(_p.session_id == session_id, _p.id.in_(phones)))
    _delete_answers(connection, session_id, phones)
    return changed


def _delete_answers(connection: Connection, session_id: str, phones: Collection[str]) -> None:
    rounds = select(t.rounds.c.id).where(t.rounds.c.session_id == session_id)
    connection.execute(delete(t.answers).where(_a.participant.in_(phones), _a.round_id.in_(rounds)))


def _unquoted(connection: Connection, session_id: str, phones: Collection[str]) -> Session:
    """A round remembers the texts that the lecturer showed or hid. This keeps only those of other phones.

    It comes first, since a batch of answers also locks rounds before participants.
    """

    def pruned(round: Round) -> Round:
        if not round.texts:
            return round
        given = answers.in_round(connection, round.id)
        left = {str(answer.value) for answer in given if answer.participant not in phones}
        return replace(round, texts={text: on for text, on in round.texts.items() if text in left})

    return sessions.change(
        connection, session_id, lambda old: replace(old, rounds=tuple(map(pruned, old.rounds)))
    )


def _forget_the_absent(connection: Connection, course_id: str) -> None:
    """Deletes the names, and the decisions about them, of phones that are in no session any more."""
    here = select(_p.id).join(t.sessions).where(_s.course_id == course_id, _s.named, ~_p.removed)
    connection.execute(delete(t.names).where(_n.course_id == course_id, _n.participant.not_in(here)))
    phones = set(connection.scalars(here))
    decisions = terms.decisions(connection, course_id).items()
    kept = {claim: key for claim, key in decisions if claim.partition(":")[0] in phones}
    terms.change(connection, course_id, {"claims": kept})
