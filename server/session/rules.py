"""Applies a command to a session."""

from dataclasses import replace

from pydantic import ValidationError

from ..kinds import Unreadable
from ..quiz.model import Item
from . import steps
from .commands import (
    Ask,
    Command,
    Drop,
    Forbidden,
    Invalid,
    Moderate,
    Open,
    Reword,
    SetKey,
    SetOptions,
    Show,
    Step,
    Timer,
    Tune,
)
from .state import Options, Phase, Session

MAX_ITEMS = 2000
MAX_MODERATED = 2000


def apply(session: Session, command: Command, now: float, ids: steps.Ids) -> Session:
    """The session after the command. Raises Forbidden or Invalid."""
    if command.version is not None and command.version != session.version:
        raise Forbidden("The session moved on before this press arrived, so nothing was changed.")
    count = len(session.quiz.items)
    if isinstance(command, Open | Reword | SetKey | Drop) and not 0 <= command.item < count:
        raise Invalid(f"There is no item {command.item}: this quiz has {count}, counted from 0.")
    try:
        changed = _changed(session, command, now, ids)
    except Unreadable as error:
        raise Invalid(str(error)) from error
    if isinstance(command, Step | Open | Ask):
        return replace(changed, version=session.version + 1, overlay=None)
    return changed


def _changed(session: Session, command: Command, now: float, ids: steps.Ids) -> Session:
    match command:
        case Step() | Open():
            return steps.take(session, command, now, ids)
        case Ask():
            index = len(session.quiz.items)
            longer = with_item(session, index, command.content)
            return steps.take(longer, Open(type="open", item=index), now, ids)
        case Reword():
            quiz = session.quiz.model_copy(update={"files": session.quiz.files | command.files})
            return with_item(replace(session, quiz=quiz), command.item, _reworded(session, command))
        case SetKey():
            item = session.quiz.items[command.item]
            spec = item.spec.accepting(command.value, also=command.also)
            return with_item(session, command.item, item.model_copy(update={"spec": spec}))
        case Drop():
            others = session.dropped - {command.item}
            return replace(session, dropped=others | {command.item} if command.dropped else others)
        case Timer():
            return _timed(session, command.seconds, now)
        case Tune():
            round = session.current
            if round is None or round.phase is not Phase.REVEALED or not session.item(round).experiment:
                raise Forbidden("The controls work once an item with an experiment is revealed.")
            return steps.with_round(session, replace(round, params=command.params, seed=command.seed))
        case Moderate():
            return _moderated(session, command)
        case SetOptions():
            return replace(session, options=changed_options(session.options, command.options))
        case Show():
            if command.overlay == "leaderboard" and not session.options.leaderboard:
                raise Forbidden("Switch the leaderboard on first.")
            return replace(session, overlay=command.overlay)


def with_item(session: Session, index: int, item: Item) -> Session:
    items = session.quiz.items
    quiz = session.quiz.model_copy(update={"items": (*items[:index], item, *items[index + 1 :])})
    return replace(session, quiz=quiz)


def changed_options(options: Options, changes: dict[str, bool | int | float | str]) -> Options:
    try:
        changed = Options.model_validate(options.model_dump() | changes)
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(f"Option {first['loc'][0]}: {first['msg']}.") from error
    if changed.discuss_from > changed.discuss_to:
        raise Invalid("The discussion band must start below where it ends.")
    return changed


def _reworded(session: Session, command: Reword) -> Item:
    old, new = session.quiz.items[command.item], command.content
    if not session.rounds_of(command.item):
        return new
    if type(new.spec) is not type(old.spec):
        raise Invalid("An item that has been opened keeps its kind, so that its votes keep their meaning.")
    return new.model_copy(update={"spec": old.spec.revised(new.spec)})


def _timed(session: Session, seconds: float | None, now: float) -> Session:
    if session.phase is not Phase.OPEN:
        raise Forbidden("A timer needs an open vote.")
    deadline = None if seconds is None else (steps.due(session) or now) + seconds
    rounds = tuple(
        replace(round, deadline=deadline) if round.phase is Phase.OPEN else round for round in session.rounds
    )
    pacing = session.pacing and session.pacing.model_copy(update={"deadline": deadline})
    return replace(session, rounds=rounds, pacing=pacing)


def _moderated(session: Session, command: Moderate) -> Session:
    round = session.current
    if round is None:
        raise Forbidden("No item is on screen.")
    if command.text is None:
        # Showing everything must not bring back a text that was hidden on purpose.
        hidden = {text: False for text, shown in round.texts.items() if not shown}
        return steps.with_round(session, replace(round, all_texts=command.shown, texts=hidden))
    if len(round.texts) >= MAX_MODERATED and command.text not in round.texts:
        raise Forbidden(f"At most {MAX_MODERATED:,} texts of a vote can be shown or hidden one by one.")
    return steps.with_round(session, replace(round, texts=round.texts | {command.text: command.shown}))
