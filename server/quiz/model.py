"""A quiz and its items. Every text is Markdown."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_serializer, field_validator

from regression_lab.exchange import Value

from ..kinds import KINDS, Json, Kind

CLASS_DATA = "class"
"""The `data` setting that fits an experiment to the class's own answers."""


class Item(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    prompt: str = ""
    spec: Kind
    explanation: str = ""
    notes: str = ""
    tags: tuple[str, ...] = ()
    timer: Annotated[int, Field(ge=1, le=86_400)] | None = None
    confidence: bool = False
    experiment: str | None = None
    params: dict[str, Value] = {}
    seed: Annotated[int, Field(ge=0, lt=1_000_000)] = 0
    data: str | None = None
    """The name of a two-column table among the quiz's files, or CLASS_DATA."""

    @field_validator("spec", mode="before")
    @classmethod
    def _spec_of_its_kind(cls, spec: object) -> object:
        if not isinstance(spec, dict):
            return spec
        fields = dict(spec)
        name = fields.pop("kind", None)
        if not isinstance(name, str) or name not in KINDS:
            raise ValueError(f"The kind must be one of: {', '.join(sorted(KINDS))}.")
        return KINDS[name].model_validate(fields)

    @field_serializer("spec")
    def _spec_with_its_kind(self, spec: Kind) -> dict[str, Json]:
        return {"kind": spec.name, **spec.model_dump(mode="json")}


class Quiz(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    intro: str = ""
    """What stands between the title and the first item. Only the lecturer sees it."""
    items: tuple[Item, ...] = ()
    files: dict[str, str] = {}
    """The SHA-256, in hex, of each image or table, by the name that the items use for it."""


@dataclass(frozen=True)
class Remark:
    """Something to tell the author about one place in a file."""

    where: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """What came of reading a file in any format."""

    quiz: Quiz
    format: str
    contents: dict[str, bytes] = field(default_factory=dict)
    """The bytes of `quiz.files`, by hash."""
    places: tuple[str, ...] = ()
    """Where each item came from, such as "line 12"."""
    skipped: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()
    part_places: dict[tuple[int, str], str] = field(default_factory=dict)
    """Where known, the place of an item's part, such as (0, "params.k")."""

    def place(self, index: int, part: str = "") -> str:
        whole = self.places[index] if index < len(self.places) else f"item {index + 1}"
        return self.part_places.get((index, part), whole)


class QuizError(ValueError):
    """A file that gives no quiz. Each remark's reason says how to mend it."""

    def __init__(self, file: str, remarks: tuple[Remark, ...]) -> None:
        super().__init__(file, remarks)
        self.file = file
        self.remarks = remarks

    def __str__(self) -> str:
        return "\n".join(
            f"{', '.join(filter(None, (self.file, remark.where)))}: {remark.reason}"
            for remark in self.remarks
        )
