"""Answers with credit and feedback, as banks list them, made into specs of our kinds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from ...kinds import Kind
from ...kinds.choice import Choice
from ...kinds.match import Match
from ...kinds.number import Number, OtherNumber
from ...kinds.order import Order
from ...kinds.scale import Scale
from ...kinds.slide import Slide
from ...kinds.text import OtherText, Text
from .answers import Skip, truth
from .answers import number as read_number

IF_RIGHT, IF_PARTLY, IF_WRONG = "If right", "If partly right", "If wrong"

_ABSTAINS = re.compile(r"(?i)(?:I )?(?:do not|don['’]t) know\.?")


@dataclass(frozen=True)
class Spec:
    kind: Kind
    warnings: Sequence[str] = ()
    verdicts: dict[str, str] = field(default_factory=dict)
    """Feedback that the kind has no place for, by the label that it gets in the explanation."""


@dataclass(frozen=True)
class Answer:
    text: str
    credit: float
    feedback: str = ""


@dataclass(frozen=True)
class Band:
    """Numbers that earn some credit. With no answer and no range, it stands for all others."""

    answer: float | None
    tolerance: float = 0
    credit: float = 1
    feedback: str = ""
    range: tuple[float, float] | None = None

    @classmethod
    def between(
        cls, low: float, high: float, credit: float, feedback: str, *, exact: Sequence[float] = ()
    ) -> Self:
        """The range, or the same as a tolerance if its middle is one of the exact answers."""
        half = (Decimal(repr(high)) - Decimal(repr(low))) / 2
        middle = float(Decimal(repr(low)) + half)
        if middle in exact or not half:
            return cls(middle, abs(float(half)), credit, feedback)
        return cls(None, 0, credit, feedback, (min(low, high), max(low, high)))

    @classmethod
    def otherwise(cls, feedback: str) -> Self:
        return cls(None, 0, 0, feedback)


def choice(options: Sequence[Answer], *, multiple: bool, poll: bool = False) -> Spec:
    """Credits of only 0 and 1 mean all or nothing. `poll` says that a missing key is no surprise."""
    if len(options) < 2:
        raise Skip("It has fewer than two options.")
    texts = tuple(option.text for option in options)
    if not any(texts):
        raise Skip("Its options are empty.")
    credits = [round(float(option.credit), 7) for option in options]
    if any(abs(credit) > 1 for credit in credits):
        raise Skip("An option is worth more than 100%, or less than -100%.")
    best = max(credits)
    correct = tuple(i for i, credit in enumerate(credits) if credit > 0 and (multiple or credit == best))
    # A score never falls below 0, so a penalty matters only beside other ticks.
    partial = bool(correct) and any(0 < credit < 1 or (multiple and credit < 0) for credit in credits)
    multiple = multiple and (bool(correct) or poll)
    abstain = tuple(i for i, text in enumerate(texts) if i not in correct and _ABSTAINS.fullmatch(text))
    warnings = []
    if not correct and not poll:
        warnings.append("No option is marked right, so it became a poll.")
    if not all(texts):
        warnings.append("It has an empty option.")
    elif len(set(texts)) < len(texts):
        warnings.append("Two of its options are the same.")
    feedback = tuple(option.feedback for option in options)
    kind = Choice(
        options=texts,
        correct=correct,
        abstain=abstain,
        multiple=None if multiple == (len(correct) > 1) else multiple,
        weights=tuple(credits) if partial else (),
        feedback=feedback if any(feedback) else (),
    )
    return Spec(kind, warnings)


def true_or_false(key: bool, if_right: str = "", if_wrong: str = "") -> Spec:
    options = [
        Answer(str(word), word == key, if_right if word == key else if_wrong) for word in (True, False)
    ]
    return choice(options, multiple=False)


def text(answers: Sequence[Answer], *, cased: bool = False, wildcards: bool = True) -> Spec:
    """With no answers, an open question. In Moodle a star stands for anything."""
    listed = [answer for answer in answers if answer.text]
    if answers and not any(answer.credit > 0 for answer in listed):
        raise Skip("None of its answers earns credit.")
    # The first answer that fits decides, so only those at the head of the list may move.
    head = next((index for index, answer in enumerate(listed) if answer.credit < 1), len(listed))
    kind = Text(
        accept=tuple(dict.fromkeys(answer.text for answer in listed[:head])),
        also=tuple(
            OtherText(answer=a.text, credit=max(0, a.credit), feedback=a.feedback) for a in listed[head:]
        ),
        case_sensitive=cased,
        wildcards=wildcards and any("*" in answer.text for answer in listed),
    )
    return Spec(kind, verdicts={IF_RIGHT: _joined([answer.feedback for answer in listed[:head]])})


def number(bands: Sequence[Band], *, unit: str = "") -> Spec:
    named = [band for band in bands if band.answer is not None or band.range]
    if not any(band.credit > 0 for band in named):
        raise Skip("None of its answers earns credit.")
    main = next((band for band in named if band.credit == 1), Band.otherwise(""))
    also = tuple(
        OtherNumber(
            answer=b.answer,
            tolerance=b.tolerance,
            range=b.range,
            credit=max(0, b.credit),
            feedback=b.feedback,
        )
        for b in named
        if b is not main
    )
    kind = Number(answer=main.answer, tolerance=main.tolerance, range=main.range, also=also, unit=unit)
    otherwise = _joined([band.feedback for band in bands if band.answer is None and not band.range])
    return Spec(kind, verdicts={IF_RIGHT: main.feedback, IF_WRONG: otherwise})


def estimate() -> Spec:
    return Spec(Number())


def typed(key: str, tolerance: float = 0) -> Spec:
    """The spec for a question with a key and no options: true or false, a number, or words."""
    if len(key) > 1 and (holds := truth(key)) is not None:
        return true_or_false(holds)
    if (value := read_number(key)) is not None:
        return number([Band(value, tolerance)])
    return text([Answer(part.strip(), 1) for part in key.split("|")], wildcards=False)


def match(pairs: Sequence[tuple[str, str]]) -> Spec:
    """A pair with no left side adds a distractor."""
    if lonely := [left for left, right in pairs if left and not right]:
        raise Skip(f"“{lonely[0][:40]}” is matched with nothing.")
    whole = tuple(dict.fromkeys(pair for pair in pairs if pair[0]))
    partners = {"", *(right for _, right in whole)}
    return Spec(
        Match(pairs=whole, distractors=tuple(dict.fromkeys(r for _, r in pairs if r not in partners)))
    )


def order(steps: Sequence[str], *, poll: bool = False) -> Spec:
    return Spec(Order(steps=tuple(filter(None, steps)), poll=poll))


def scale(labels: Sequence[str]) -> Spec:
    return Spec(Scale(labels=tuple(labels)) if labels else Scale())


def slide() -> Spec:
    return Spec(Slide())


def _joined(feedback: Sequence[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, feedback)))
