"""Pick one option, or all that apply. An answer is a sorted list of indexes."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from .fields import about
from .kind import Examples, Json, Kind, Render, Unreadable
from .listing import LONGEST, is_index, letter, require_same_places


class Choice(Kind):
    name: ClassVar[str] = "choice"
    label: ClassVar[str] = "Multiple choice"

    options: Annotated[
        tuple[str, ...],
        about("Options", "What students pick from.", markdown=True, min_length=2, max_length=LONGEST),
    ]
    correct: Annotated[tuple[int, ...], about("Right options", "With none, the item is a poll.")] = ()
    abstain: Annotated[tuple[int, ...], about("Abstentions", "Options such as “I do not know”.")] = ()
    multiple: Annotated[
        bool | None,
        about("Select all that apply", "If not set, it is on when several options are right."),
    ] = None
    weights: Annotated[
        tuple[Annotated[float, Field(ge=-1, le=1)], ...],
        about("Partial credit", "What each option adds to the score, from -1 to 1."),
    ] = ()
    feedback: Annotated[
        tuple[str, ...],
        about("Feedback", "One text per option, shown beside it at the reveal.", markdown=True),
    ] = ()

    @model_validator(mode="after")
    def _fits_the_options(self) -> Self:
        count = len(self.options)
        if not all(0 <= index < count for index in self.correct + self.abstain):
            raise ValueError(f"There are only {count} options to mark.")
        if set(self.correct) & set(self.abstain):
            raise ValueError("An option cannot be both right and an abstention.")
        if len(set(self.abstain)) == count:
            raise ValueError("At least one option must be an answer, not an abstention.")
        for setting, values in (("weights", self.weights), ("feedback", self.feedback)):
            if values and len(values) != count:
                raise ValueError(f"`{setting}` needs one entry for each of the {count} options.")
        return self

    @property
    def select_all(self) -> bool:
        return len(set(self.correct)) > 1 if self.multiple is None else self.multiple

    @property
    def right(self) -> list[int]:
        """The ticked options or, where only weights are given, those that earn the most."""
        if self.correct:
            return sorted(set(self.correct))
        least = 0 if self.select_all else max(self.weights, default=0)
        return [index for index, weight in enumerate(self.weights) if weight > 0 and weight >= least]

    def public(self, render: Render) -> dict[str, Json]:
        return {
            "options": [render(option) for option in self.options],
            "multiple": self.select_all,
            "abstain": list(self.abstain),
        }

    def key(self, render: Render) -> dict[str, Json] | None:
        if not self.graded:
            return None
        return {
            "correct": self.right,
            "weights": list(self.weights),
            "feedback": [text and render(text) for text in self.feedback],
        }

    def parse(self, value: Json) -> Json:
        count = len(self.options)
        if not isinstance(value, list) or len(value) > count or not all(is_index(i, count) for i in value):
            raise Unreadable("That is not one of the options.")
        picked = sorted(set(value))
        if not picked:
            raise Unreadable("Pick an option.")
        if len(picked) > 1 and not self.select_all:
            raise Unreadable("Pick only one option.")
        if len(picked) > 1 and self.abstains(picked):
            raise Unreadable("Either answer or abstain, not both.")
        return picked

    @property
    def graded(self) -> bool:
        return bool(self.right)

    def grade(self, value: Json) -> float | None:
        right = self.right
        if not right:
            return None
        if self.select_all and value == right:
            return 1.0
        if self.weights:
            return min(1.0, max(0.0, round(sum(self.weights[int(index)] for index in value), 4)))
        return float(not self.select_all and value[0] in right)

    def abstains(self, value: Json) -> bool:
        return any(index in self.abstain for index in value)

    def describe(self, value: Json) -> str:
        return ", ".join(map(letter, value))

    def bucket(self, value: Json) -> str | None:
        return self.describe(value)

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        counts = Counter(index for value in values for index in value)
        return {"total": len(values), "counts": [counts[index] for index in range(len(self.options))]}

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        # Several options may be right even where a student picks one.
        picked = self.model_copy(update={"multiple": True}).parse(value)
        if self.abstains(picked):
            raise Unreadable("An abstention cannot be the right answer.")
        correct = tuple(sorted({*picked, *(self.right if also else ())}))
        kept = self.weights if also and not self.select_all else ()
        weights = tuple(1.0 if index in picked else weight for index, weight in enumerate(kept))
        return self.model_copy(update={"correct": correct, "multiple": self.select_all, "weights": weights})

    def revised(self, new: Self) -> Self:
        require_same_places(self.options, new.options, "options")
        if self.select_all and new.multiple is False:
            raise Unreadable("Students could select several options, so that cannot be turned off.")
        return new.model_copy(update={"multiple": self.select_all or bool(new.multiple)})

    def simulate(self, random: Random, *, right: bool) -> Json:
        key = self.right
        if right and key:
            return key if self.select_all else [random.choice(key)]
        if self.abstain and random.random() < 0.12:
            return [self.abstain[0]]
        others = [i for i in range(len(self.options)) if i not in self.abstain]
        if not self.select_all:
            others = [i for i in others if i not in key] or others
        Random(self.options[0]).shuffle(others)
        slip = random.choices(others, [0.45**rank for rank in range(len(others))])[0]
        return (sorted(set(key) ^ {slip}) or others[-1:]) if self.select_all else [slip]

    @classmethod
    def examples(cls) -> Examples:
        return Examples(
            cls(options=("$K=10$", "$K=20$", "$K=50$", "I do not know"), correct=(1,), abstain=(3,)),
            right=[[1]],
            wrong=[[0], [2], [3]],
            malformed=[[], [4], [-1], [0, 1], [True], [1.0], 1, "B"],
        )
