"""An item as one of Moodle's question types, with what that loses. Both Moodle formats start here."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from ...kinds import Kind
from ...kinds.choice import Choice
from ...kinds.match import Match
from ...kinds.number import Number, Target
from ...kinds.order import Order
from ...kinds.scale import Scale
from ...kinds.text import Text
from ..model import Item
from ..render import plain
from .answers import Skip
from .bank import NAME_NOTE, NUMBERED
from .markup import to_text
from .moodle_text import to_html
from .specs import Answer

# By default Moodle refuses a whole file in which any answer has another credit.
_CREDITS = (
    *(tenths / 10 for tenths in range(11)),
    *(1 / n for n in (3, 4, 6, 7, 8, 9, 20)),
    2 / 3,
    3 / 4,
    5 / 6,
)
_SETTINGS = {
    "experiment": "experiment",
    "timer": "timer",
    "confidence": "confidence question",
    "notes": "notes",
}


@dataclass
class Outgoing:
    type: str
    """Moodle's name for it."""
    name: str = ""
    stem: str = ""
    answers: list[Answer] = field(default_factory=list)
    """A number's text is "answer:tolerance". A pair has its partner where feedback would be."""
    multiple: bool = False
    losses: list[str] = field(default_factory=list)


def outgoing(item: Item) -> Outgoing:
    """Raises Skip for a kind that Moodle lacks."""
    question = _question(item.spec)
    name = item.title
    if item.notes.startswith(NAME_NOTE):
        name, _, notes = item.notes.removeprefix(NAME_NOTE).partition("\n\n")
        item = item.model_copy(update={"notes": notes})
    question.name = plain(name)[:200] or "Slide"
    # A title is one line of text, whatever it starts with.
    title = (
        ""
        if item.prompt and NUMBERED.fullmatch(item.title)
        else re.sub(r"^\d*(?=[-#>+.)])", r"\g<0>\\", item.title)
    )
    question.stem = "\n\n".join(filter(None, (title, item.prompt)))
    if lost := [label for setting, label in _SETTINGS.items() if getattr(item, setting)]:
        question.losses.append(f"Left out: its {', '.join(lost)}.")
    if any(abs(_allowed(answer.credit) - answer.credit) > 0.001 for answer in question.answers):
        question.losses.append("Partial credit was rounded to a value that Moodle allows.")
    return question


def percent(credit: float) -> str:
    return f"{100 * _allowed(credit) + 0:.5f}".rstrip("0").rstrip(".")


def _allowed(credit: float) -> float:
    nearest = min(_CREDITS, key=lambda allowed: abs(allowed - abs(credit)))
    return -nearest if credit < 0 and nearest else nearest


def _question(spec: Kind) -> Outgoing:
    match spec:
        case Choice():
            return _choice(spec)
        case Scale():
            return _choice(Choice(options=spec.labels))
        case Text() if spec.graded:
            listed = [(text, 1.0, "") for text in spec.accept] + [
                (a.answer, a.credit, a.feedback) for a in spec.also
            ]
            star = "*" if spec.wildcards else r"\*"
            return Outgoing("shortanswer", answers=[Answer(a.replace("*", star), b, c) for a, b, c in listed])
        case Number() if spec.graded:
            others = [Answer(_band(other), other.credit, other.feedback) for other in spec.also]
            answers = [Answer(_band(spec), 1)] if spec.ends else []
            # Moodle takes the first answer that fits, and we take the best.
            return Outgoing("numerical", answers=answers + sorted(others, key=lambda answer: -answer.credit))
        case Number():
            return Outgoing("essay", losses=["It has no key, so it became an essay question."])
        case Text():
            return Outgoing("essay")
        case Match():
            return _match(spec)
        case Order() if not spec.poll:
            return Outgoing("ordering", answers=[Answer(step, 0) for step in spec.steps])
        case _ if not spec.answerable:
            return Outgoing("description")
    raise Skip(f"Moodle has nothing like this “{spec.label}” item, so it was left out.")


def _choice(spec: Choice) -> Outgoing:
    right, count, losses = spec.right, len(spec.options), []
    credits = list(spec.weights) or [float(index in right) for index in range(count)]
    if spec.select_all and right and not spec.weights:
        credits = [1 / len(right) if credit else -1 for credit in credits]
        if len(right) > 1:
            losses.append("Moodle will give part of the mark for part of the right options.")
    if not right:
        losses.append("Moodle has no polls, so it will mark every answer to this one wrong.")
    if spec.abstain:
        losses.append("Its abstention became a wrong option.")
    answers = list(map(Answer, spec.options, credits, spec.feedback or [""] * count))
    two_valued = spec.options == ("True", "False") and sorted(credits) == [0, 1] and not spec.select_all
    kind = "truefalse" if two_valued else "multichoice"
    return Outgoing(kind, answers=answers, multiple=spec.select_all, losses=losses)


def _match(spec: Match) -> Outgoing:
    pairs = [*spec.pairs, *(("", distractor) for distractor in spec.distractors)]
    partners = [to_html(partner, lambda _: "", inline=True) for _, partner in pairs]
    styled = any(re.search(r"<|\\[(\[]", html) for html in partners) or any("![" in p for _, p in pairs)
    return Outgoing(
        "matching",
        answers=[
            Answer(term, 0, to_text(f"<p>{html}</p>"))
            for (term, _), html in zip(pairs, partners, strict=True)
        ],
        losses=["Moodle shows partners as plain text, without formulas or images."] if styled else [],
    )


def _band(target: Target) -> str:
    if target.range is None:
        return f"{target.answer:.15g}:{target.tolerance:.15g}"
    low, high = (Decimal(repr(end)) for end in target.range)
    return f"{float((low + high) / 2):.15g}:{float((high - low) / 2):.15g}"
