"""What every kind of item provides. An instance is one item's spec: its options, key and bounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from regression_lab.exchange import Outcome, Points

Json = Any
Render = Callable[[str], str]
"""Turns the lecturer's inline Markdown into safe HTML."""


class Unreadable(ValueError):
    """A value that is no answer to this item, which is not the same as a wrong one.

    The message goes to the student, so it must not depend on the key.
    """


@dataclass(frozen=True)
class Examples:
    """A spec with answers to it, for the test that every kind must pass."""

    spec: "Kind"
    right: Sequence[Json]
    wrong: Sequence[Json]
    malformed: Sequence[Json]


class Kind(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: ClassVar[str]
    label: ClassVar[str]
    """The kind's name in a menu."""
    answerable: ClassVar[bool] = True
    slow_summary: ClassVar[bool] = False
    """Whether `summarise` can take long enough that it belongs in a worker process."""

    # What may be shown

    def public(self, render: Render) -> dict[str, Json]:
        """What a phone needs in order to answer. It must not depend on the key."""
        return {}

    def key(self, render: Render) -> dict[str, Json] | None:
        """What the reveal adds, or None if the item is ungraded."""
        return None

    # One answer

    def parse(self, value: Json) -> Json:
        """The value as it is stored. Raises Unreadable. Parsing a stored value changes nothing."""
        raise NotImplementedError

    @property
    def graded(self) -> bool:
        return False

    def grade(self, value: Json) -> float | None:
        """A stored value's score from 0 to 1, or None if the item is ungraded."""
        return None

    def abstains(self, value: Json) -> bool:
        return False

    def describe(self, value: Json) -> str:
        """A stored value as people read it in a table, such as "A, C"."""
        return str(value)

    def bucket(self, value: Json) -> str | None:
        """The name shared by answers that say the same, or None. It tells no key and no typed words."""
        return None

    # Many answers

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        """What the chart draws, for the lecturer. It must not depend on the key."""
        return {}

    def censor(
        self, summary: dict[str, Json], values: Sequence[Json], allowed: Callable[[str], bool]
    ) -> dict[str, Json]:
        """The summary for the hall: of what students typed, only the texts that are allowed."""
        return summary

    # Changes while answers exist

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        """The spec with this answer as its key, or with `also` as one more. Raises Unreadable."""
        raise Unreadable("This kind of item has no key.")

    def revised(self, new: Self) -> Self:
        """`new`, made so that stored values keep their meaning. Raises Unreadable if they cannot."""
        return new

    # Experiments

    @property
    def needs_outcome(self) -> bool:
        """Whether it is answered on its experiment's axes or graded against its prediction."""
        return False

    def given(self, outcome: Outcome) -> Self:
        """The spec with what it needs from its experiment's result."""
        return self

    def as_data(self, values: Sequence[Json]) -> Points:
        """The class's answers as a data set for an experiment."""
        return ()

    # Simulation and tests

    def simulate(self, random: Random, *, right: bool) -> Json:
        """A plausible student's answer. Wrong ones cluster, as misconceptions do."""
        raise NotImplementedError

    @classmethod
    def examples(cls) -> Examples:
        raise NotImplementedError
