"""How a kind declares its settings. The editor builds its forms from their JSON schema."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

LARGEST = 1e100
"""No number is larger, so that sums and differences never overflow."""


def about(title: str, description: str, *, markdown: bool = False, image: bool = False, **bounds: Any) -> Any:
    """A setting of the quiz file. `markdown` and `image` say what its strings hold."""
    marks: dict[str, Any] = {name: True for name, on in (("markdown", markdown), ("image", image)) if on}
    return Field(title=title, description=description, json_schema_extra=marks, **bounds)


def internal(title: str, description: str) -> Any:
    """A field that a session fills in, and that belongs in neither a quiz file nor a form."""
    return Field(title=title, description=description, json_schema_extra={"internal": True})


class Part(BaseModel):
    """A group of settings."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int | float | dict) else value


def _rising(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[1] - ends[0] <= 1e-9 * max(abs(ends[0]), abs(ends[1]), 1 / LARGEST):
        raise ValueError("Write the lower end first and then a higher one, such as [0, 10].")
    return ends


ONE_OR_MORE = BeforeValidator(_listed)
"""Lets `accept: Paris` stand for `accept: [Paris]`."""

Real = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Interval = Annotated[tuple[Real, Real], AfterValidator(_rising)]
Credit = Annotated[float, about("Credit", "The score that it earns, from 0 to 1.", ge=0, le=1)]
Feedback = Annotated[str, about("Feedback", "Shown beside it at the reveal.", markdown=True)]
