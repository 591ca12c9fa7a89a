"""A number, right within a tolerance or a range. It is typed as text and stored as a number."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from random import Random
from statistics import median
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from .fields import LARGEST, ONE_OR_MORE, Credit, Feedback, Part, Real, about
from .histogram import histogram
from .kind import Examples, Json, Kind, Render, Unreadable
from .numerals import HINT, bounded, read_number

MOST_LISTED = 8
"""Up to this many different answers get a bar each."""


class Target(Part):
    answer: Annotated[Real | None, about("Answer", "The right number.")] = None
    tolerance: Annotated[
        float, about("Tolerance", "How far from the answer is still right.", ge=0, le=LARGEST)
    ] = 0
    range: Annotated[
        tuple[Real, Real] | None,
        about("Range", "The lowest and highest right numbers, instead of a tolerance."),
    ] = None

    @model_validator(mode="after")
    def _is_one_interval(self) -> Self:
        if self.tolerance and (self.answer is None or self.range):
            raise ValueError("A `tolerance` goes with an `answer`, and not with a `range`.")
        if self.range and self.range[0] > self.range[1]:
            raise ValueError("Write the lower end of the `range` first.")
        if self.range and self.answer is not None and not self.range[0] <= self.answer <= self.range[1]:
            raise ValueError("The `answer` lies outside the `range`.")
        return self

    @property
    def ends(self) -> tuple[float, float] | None:
        if self.range or self.answer is None:
            return self.range
        # In binary, 0.7 + 0.1 falls short of 0.8.
        answer, tolerance = Decimal(repr(self.answer)), Decimal(repr(self.tolerance))
        return float(answer - tolerance), float(answer + tolerance)


class OtherNumber(Target):
    credit: Credit = 1
    feedback: Feedback = ""

    @model_validator(mode="after")
    def _names_a_number(self) -> Self:
        if self.ends is None:
            raise ValueError("Give an `answer` or a `range`.")
        return self


class Number(Target, Kind):
    name: ClassVar[str] = "number"
    label: ClassVar[str] = "Number"

    unit: Annotated[str, about("Unit", "Shown after the number, such as m/s.", max_length=40)] = ""
    also: Annotated[
        tuple[OtherNumber, ...],
        about("Other answers", "Further numbers, each with its own credit and feedback.", max_length=100),
        ONE_OR_MORE,
    ] = ()

    @property
    def targets(self) -> list[tuple[float, float, float]]:
        """The lower end, the upper end and the credit of each, best first."""
        credits = [(self.ends, 1.0), *((other.ends, other.credit) for other in self.also)]
        return sorted(((*ends, credit) for ends, credit in credits if ends), key=lambda target: -target[2])

    def public(self, render: Render) -> dict[str, Json]:
        return {"unit": self.unit}

    def key(self, render: Render) -> dict[str, Json] | None:
        if not self.graded:
            return None
        listed = [(self, 1.0, ""), *((other, other.credit, other.feedback) for other in self.also)]
        return {
            "accepted": [
                {
                    "answer": target.answer,
                    "tolerance": target.tolerance,
                    "range": list(target.ends),
                    "credit": credit,
                    "feedback": feedback and render(feedback),
                }
                for target, credit, feedback in listed
                if target.ends
            ]
        }

    def parse(self, value: Json) -> Json:
        if isinstance(value, str):
            return read_number(value, self.unit)
        if type(value) not in (int, float):
            raise Unreadable(HINT)
        return bounded(value)

    @property
    def graded(self) -> bool:
        return any(credit for _, _, credit in self.targets)

    def grade(self, value: Json) -> float | None:
        if not self.graded:
            return None
        return next((float(credit) for low, high, credit in self.targets if low <= value <= high), 0.0)

    def bucket(self, value: Json) -> str | None:
        return f"{value:.6g}"

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        ordered = sorted(values)
        counts = Counter(ordered)
        return {
            "total": len(ordered),
            "median": median(ordered) if ordered else None,
            "values": list(map(list, counts.items())) if len(counts) <= MOST_LISTED else None,
            **histogram(ordered),
        }

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        answer = float(self.parse(value))
        if also and self.graded:
            other = OtherNumber(answer=answer, tolerance=self.tolerance)
            return self.model_copy(update={"also": (*self.also[-99:], other)})
        return self.model_copy(update={"answer": answer, "range": None, "also": ()})

    def simulate(self, random: Random, *, right: bool) -> Json:
        if not self.graded:
            return round(random.lognormvariate(3.5, 0.4))
        low, high, _ = self.targets[0]
        middle = (low + high) / 2
        if right:
            return min(high, max(low, float(f"{random.gauss(middle, (high - low) / 5):.3g}")))
        stride = max(high - low, abs(middle) / 4) or 1
        miss = random.choice([-2, -2, -2, 1, 4]) + random.choice([0, 0, random.uniform(-0.4, 0.4)])
        return float(f"{middle + stride * miss:.3g}")

    @classmethod
    def examples(cls) -> Examples:
        return Examples(
            cls(answer=0.7, tolerance=0.1, unit="m"),
            right=[0.8, "0,6", "3/4", "7e-1 m"],
            wrong=[0, "-0", "1e3", 0.81],
            malformed=["", "NaN", "1e999", "1,000", "1/0", "seven", True, [1], 10**400],
        )
