"""What of a past lecture may be looked at again."""

from collections.abc import Hashable, Set

from ..quiz.model import CLASS_DATA, Item
from . import steps, views
from .state import Phase, Round, Session

Traits = Set[Hashable]


def traits(item: Item) -> set[Hashable]:
    """Items that share any of these are taken for the same, since quizzes are reworded between runs."""
    texts = (" ".join(text.casefold().split()) for text in (item.title, item.prompt, item.explanation))
    found: set[Hashable] = set(filter(None, texts))
    if item.experiment and item.data != CLASS_DATA:
        found.add((item.experiment, frozenset(item.params.items()), item.seed, item.data))
    return found or {item.spec.model_dump_json()}


def at_stake(running: Session) -> set[Hashable]:
    """The traits of the items whose reveal is still to come."""
    phases = {round.item: round.phase for round in running.rounds}
    return {
        trait
        for index, item in enumerate(running.quiz.items)
        if steps.has_reveal(item) and phases.get(index) is not Phase.REVEALED and index not in running.dropped
        for trait in traits(item)
    }


def withheld(item: Item, stake: Traits) -> bool:
    return bool(stake) and steps.has_reveal(item) and not stake.isdisjoint(traits(item))


def worth_revising(item: Item) -> bool:
    """A poll has nothing to show but the class's answers, which revision leaves out."""
    return steps.has_reveal(item) or not item.spec.answerable


def material(session: Session, stake: Traits) -> list[Round]:
    """An ended session's revealed rounds, one per item, without what was dropped or is being asked again."""
    items = session.quiz.items
    opened = sorted({round.item for round in session.rounds} - session.dropped)
    wanted = [index for index in opened if worth_revising(items[index]) and not withheld(items[index], stake)]
    reached = filter(None, (views.reachable(session, index) for index in wanted))
    return [round for round, phase in reached if phase is Phase.REVEALED]
