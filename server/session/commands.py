"""What a lecturer can ask of a session."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StrictInt, StringConstraints

from regression_lab.exchange import Value

from ..quiz.model import Item
from .state import Overlay

Word = Annotated[str, StringConstraints(max_length=100)]
Params = Annotated[dict[Word, bool | int | float | Word], Field(max_length=40)]
Seed = Annotated[int, Field(ge=0, lt=1_000_000)]


class Base(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    version: int | None = None
    """The session's version as the sender last saw it."""


class Step(Base):
    """`advance` takes the next natural step, and `back` takes the last one back."""

    type: Literal["close", "results", "reveal", "revote", "end", "advance", "back"]


class Open(Base):
    type: Literal["open"]
    item: StrictInt


class Ask(Base):
    """Appends an item made on the spot, and opens it."""

    type: Literal["ask"]
    content: Item


class Reword(Base):
    type: Literal["reword"]
    item: StrictInt
    content: Item
    files: dict[str, Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]] = {}
    """Files that the new wording uses, as in a quiz's `files`."""


class SetKey(Base):
    """Makes an answer the key, or with `also` one more accepted answer."""

    type: Literal["key"]
    item: StrictInt
    value: JsonValue
    also: bool = False


class Drop(Base):
    type: Literal["drop"]
    item: StrictInt
    dropped: bool = True


class Timer(Base):
    """Starts or extends the open round's timer, or a self-paced deadline. Null removes it."""

    type: Literal["timer"]
    seconds: Annotated[float, Field(gt=0, le=366 * 86_400)] | None


class Tune(Base):
    """Sets the reveal's controls. Without arguments it returns to the item's own settings."""

    type: Literal["tune"]
    params: Params = {}
    seed: Seed | None = None


class Moderate(Base):
    """Shows or hides one text of the current round, or without `text` all of them."""

    type: Literal["moderate"]
    text: Annotated[str, StringConstraints(max_length=5000)] | None = None
    shown: bool


class SetOptions(Base):
    type: Literal["options"]
    options: dict[str, Value]


class Show(Base):
    """Lays something over the projector's view, or with null takes it away."""

    type: Literal["show"]
    overlay: Overlay | None


Command = Annotated[
    Step | Open | Ask | Reword | SetKey | Drop | Timer | Tune | Moderate | SetOptions | Show,
    Field(discriminator="type"),
]


class Forbidden(Exception):
    """The session's state does not allow the command."""


class Invalid(Exception):
    """The command makes no sense for this session in any state."""
