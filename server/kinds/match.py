"""Match each term to a partner. An answer holds, per term, a position in the shuffled partners or None."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from .fields import ONE_OR_MORE, about, internal
from .kind import Examples, Json, Kind, Render, Unreadable
from .listing import LONGEST, is_index, letter, require_same_places, reworded, shuffled


def _as_pairs(value: object) -> object:
    """Lets pairs be written `term: partner`, with or without a dash before each."""
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, list):
        return [next(iter(p.items())) if isinstance(p, dict) and len(p) == 1 else p for p in value]
    return value


class Match(Kind):
    name: ClassVar[str] = "match"
    label: ClassVar[str] = "Matching"

    pairs: Annotated[
        tuple[tuple[str, str], ...],
        about(
            "Pairs",
            "Each term and its partner. Terms may share one.",
            markdown=True,
            min_length=1,
            max_length=LONGEST,
        ),
        BeforeValidator(_as_pairs),
    ]
    distractors: Annotated[
        tuple[str, ...], about("Distractors", "Partners that belong to no term.", markdown=True), ONE_OR_MORE
    ] = ()
    shown: Annotated[tuple[str, ...], internal("Shown order", "The shuffle that students have seen.")] = ()

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if not 2 <= len(self.partners) <= LONGEST:
            raise ValueError(f"Give 2 to {LONGEST} different partners, distractors included.")
        if self.shown and sorted(self.shown) != sorted(self.partners):
            raise ValueError("Leave out `shown`: the partners are shuffled for you.")
        return self

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(term for term, _ in self.pairs)

    @property
    def partners(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*(partner for _, partner in self.pairs), *self.distractors]))

    @property
    def listed(self) -> tuple[str, ...]:
        return self.shown or shuffled(self.partners)

    @property
    def right(self) -> list[int]:
        listed = self.listed
        return [listed.index(partner) for _, partner in self.pairs]

    def public(self, render: Render) -> dict[str, Json]:
        return {"terms": list(map(render, self.terms)), "partners": list(map(render, self.listed))}

    def key(self, render: Render) -> dict[str, Json] | None:
        return {"partners": self.right}

    def parse(self, value: Json) -> Json:
        count = len(self.partners)
        if not isinstance(value, list) or len(value) != len(self.pairs):
            raise Unreadable("Pick one partner for each term.")
        if not all(pick is None or is_index(pick, count) for pick in value):
            raise Unreadable("That is not one of the partners.")
        if all(pick is None for pick in value):
            raise Unreadable("Match at least one term.")
        return value

    @property
    def graded(self) -> bool:
        return True

    def grade(self, value: Json) -> float | None:
        return [pick == right for pick, right in zip(value, self.right, strict=True)].count(True) / len(value)

    def describe(self, value: Json) -> str:
        listed = self.listed
        picks = zip(self.terms, value, strict=True)
        return "; ".join(f"{term} → {listed[pick]}" for term, pick in picks if pick is not None)

    def bucket(self, value: Json) -> str | None:
        return "".join("–" if pick is None else letter(pick) for pick in value)

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        """`picks[term][partner]` counts the students who matched the two."""
        tallies = [Counter(value[term] for value in values) for term in range(len(self.pairs))]
        partners = range(len(self.partners))
        return {"total": len(values), "picks": [[tally[pick] for pick in partners] for tally in tallies]}

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        if also or None in self.parse(value):
            raise Unreadable("Each term needs exactly one right partner.")
        listed = self.listed
        pairs = tuple((term, listed[pick]) for term, pick in zip(self.terms, value, strict=True))
        unused = tuple(partner for pick, partner in enumerate(listed) if pick not in value)
        return self.model_copy(update={"pairs": pairs, "distractors": unused, "shown": listed})

    def revised(self, new: Self) -> Self:
        require_same_places(self.terms, new.terms, "terms")
        return new.model_copy(
            update={"shown": reworded(self.listed, self.partners, new.partners, "partners")}
        )

    def simulate(self, random: Random, *, right: bool) -> Json:
        picks = self.right
        if not right:
            first = 0 if random.random() < 0.6 else random.randrange(len(picks))
            second = (first + 1) % len(picks)
            if picks[first] != picks[second] and random.random() < 0.7:
                picks[first], picks[second] = picks[second], picks[first]
            else:
                picks[first] = random.choice([i for i in range(len(self.partners)) if i != picks[first]])
        return picks

    @classmethod
    def examples(cls) -> Examples:
        pairs = (("KNN", "$k$"), ("SVR", r"$\epsilon$"), ("GMR", "Components"))
        spec = cls(pairs=pairs, distractors=("Depth",))
        return Examples(
            spec,
            right=[spec.right],
            wrong=[spec.right[::-1], [spec.right[0], None, None]],
            malformed=[[], [0, 1], [0, 1, 4], [None, None, None], [0, 1, "2"], {"0": 1}],
        )
