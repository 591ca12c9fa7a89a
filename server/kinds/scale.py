"""A Likert scale. An answer is the index of a label."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean, median
from typing import Annotated, ClassVar, Self

from .fields import about
from .kind import Examples, Json, Kind, Render, Unreadable
from .listing import is_index, require_same_places


class Scale(Kind):
    name: ClassVar[str] = "scale"
    label: ClassVar[str] = "Scale"

    labels: Annotated[
        tuple[str, ...],
        about("Labels", "The steps, from lowest to highest.", markdown=True, min_length=2, max_length=11),
    ] = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")

    @property
    def first(self) -> int:
        """The number of the lowest step: a scale labelled 0 to 10 must not average as 1 to 11."""
        start = self.labels[0].split(" ")[0].rstrip(":.").replace("−", "-")
        return int(start) if start.removeprefix("-").isdecimal() and len(start) < 4 else 1

    def public(self, render: Render) -> dict[str, Json]:
        return {"labels": [render(label) for label in self.labels], "first": self.first}

    def parse(self, value: Json) -> Json:
        if not is_index(value, len(self.labels)):
            raise Unreadable("That is not a step of the scale.")
        return value

    def describe(self, value: Json) -> str:
        return self.labels[int(value)] or str(value + self.first)

    def bucket(self, value: Json) -> str | None:
        return str(value + self.first)

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        counts = Counter(values)
        return {
            "total": len(values),
            "counts": [counts[index] for index in range(len(self.labels))],
            "mean": round(fmean(values) + self.first, 2) if values else None,
            "median": median(values) + self.first if values else None,
        }

    def revised(self, new: Self) -> Self:
        require_same_places(self.labels, new.labels, "labels")
        return new

    def simulate(self, random: Random, *, right: bool) -> Json:
        top = len(self.labels) - 1
        return min(top, max(0, round(random.gauss(0.72 if right else 0.4, 0.22) * top)))

    @classmethod
    def examples(cls) -> Examples:
        return Examples(cls(), right=[0, 4], wrong=[], malformed=[5, -1, True, 1.5, [1], "Agree"])
