"""Points and generated nicknames. Only revealed items count, so a rank never gives a key away."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .state import Answer, Phase, Round, Session

FULL_POINTS = 1000
_ADJECTIVES = """Agile Amber Bold Brave Bright Calm Clever Cosmic Curious Daring Eager Fair Gentle Golden
Happy Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Patient Quick Quiet Silver Steady Sunny Swift
Witty"""
_ANIMALS = """Badger Beaver Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Heron Ibex Jaguar Koala Lemur
Lynx Marmot Moose Narwhal Ocelot Otter Owl Panda Penguin Puffin Quokka Raven Robin Seal Tiger Turtle Zebra"""
_WORDS = (_ADJECTIVES.split(), _ANIMALS.split())


class Standing(NamedTuple):
    rank: int
    points: int


def nickname(participant: str) -> str:
    number = int(participant, 16)
    words = []
    for choices in _WORDS:
        number, index = divmod(number, len(choices))
        words.append(choices[index])
    return f"{' '.join(words)} {number % 90 + 10}"


def counted_rounds(session: Session) -> list[Round]:
    """Of each revealed item, the last vote before its reveal."""
    revealed = {round.item for round in session.rounds if round.phase is Phase.REVEALED} - session.dropped
    return list({r.item: r for r in session.rounds if r.scored and r.item in revealed}.values())


def standings(session: Session, answers: Iterable[Answer]) -> dict[str, Standing]:
    """By participant, the best first. Equal points share a rank."""
    rounds = {round.id: round for round in counted_rounds(session)}
    points: Counter[str] = Counter()
    for answer in answers:
        round = rounds[answer.round]
        score = session.item(round).spec.grade(answer.value) or 0
        if session.options.speed_points and round.closed_at and round.closed_at > round.opened_at:
            # The slowest right answer still earns half.
            score *= 1 - min(1, (answer.at - round.opened_at) / (round.closed_at - round.opened_at)) / 2
        points[answer.participant] += int(FULL_POINTS * score + 0.5)
    ranks: dict[int, int] = {}
    return {
        participant: Standing(ranks.setdefault(total, place), total)
        for place, (participant, total) in enumerate(sorted(points.items(), key=lambda p: (-p[1], p[0])), 1)
    }
