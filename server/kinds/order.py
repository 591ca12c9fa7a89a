"""Put steps in order. An answer lists their positions in the shuffled list that students see."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from .fields import about, internal
from .kind import Examples, Json, Kind, Render, Unreadable
from .listing import is_index, letter, reworded, shuffled


class Order(Kind):
    name: ClassVar[str] = "order"
    label: ClassVar[str] = "Put in order"

    steps: Annotated[
        tuple[str, ...],
        about(
            "Steps",
            "In the right order. Students see them shuffled.",
            markdown=True,
            min_length=2,
            max_length=12,
        ),
    ]
    poll: Annotated[bool, about("Ranking poll", "No order is the right one.")] = False
    shown: Annotated[tuple[str, ...], internal("Shown order", "The shuffle that students have seen.")] = ()

    @model_validator(mode="after")
    def _steps_differ(self) -> Self:
        if len(set(self.steps)) < len(self.steps):
            raise ValueError("Two steps are the same, so students could not tell them apart.")
        if self.shown and sorted(self.shown) != sorted(self.steps):
            raise ValueError("Leave out `shown`: the steps are shuffled for you.")
        return self

    @property
    def listed(self) -> tuple[str, ...]:
        return self.shown or shuffled(self.steps)

    @property
    def right(self) -> list[int]:
        return list(map(self.listed.index, self.steps))

    def public(self, render: Render) -> dict[str, Json]:
        return {"steps": [render(step) for step in self.listed]}

    def key(self, render: Render) -> dict[str, Json] | None:
        return {"order": self.right} if self.graded else None

    def parse(self, value: Json) -> Json:
        count = len(self.steps)
        listed = isinstance(value, list) and len(value) == count and all(is_index(i, count) for i in value)
        if not listed or len(set(value)) < count:
            raise Unreadable("Put every step in the order once.")
        return value

    @property
    def graded(self) -> bool:
        return not self.poll

    def grade(self, value: Json) -> float | None:
        """By the fewest steps that must be moved, so that one misplaced step costs one step."""
        if not self.graded:
            return None
        tails: list[int] = []
        for rank in map(self.right.index, value):
            place = bisect(tails, rank)
            tails[place : place + 1] = [rank]
        return (len(tails) - 1) / (len(value) - 1)

    def describe(self, value: Json) -> str:
        listed = self.listed
        return " → ".join(listed[index] for index in value)

    def bucket(self, value: Json) -> str | None:
        return "".join(map(letter, value))

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        """`places[step][place]` counts the students who put that step in that place."""
        places = [[0] * len(self.steps) for _ in self.steps]
        for value, count in Counter(map(tuple, values)).items():
            for place, step in enumerate(value):
                places[step][place] += count
        return {"total": len(values), "places": places}

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        if also and self.graded:
            raise Unreadable("Only one order can be right.")
        listed = self.listed
        steps = tuple(listed[index] for index in self.parse(value))
        return self.model_copy(update={"steps": steps, "shown": listed, "poll": False})

    def revised(self, new: Self) -> Self:
        return new.model_copy(update={"shown": reworded(self.listed, self.steps, new.steps, "steps")})

    def simulate(self, random: Random, *, right: bool) -> Json:
        order = self.right
        if not right:
            last = len(order) - 1
            at = last // 2 if random.random() < 0.55 else random.randrange(last)
            order.insert(random.choice([at + 1, at + 1, last]), order.pop(at))
        return order

    @classmethod
    def examples(cls) -> Examples:
        spec = cls(steps=("Split the data", "Fit the model", "Tune $K$", "Test once"))
        return Examples(
            spec,
            right=[spec.right],
            wrong=[spec.right[::-1], spec.right[1:] + spec.right[:1]],
            malformed=[[], [0, 1, 2], [0, 1, 2, 2], [1, 2, 3, 4], "ABCD"],
        )
