"""Typed, bounded parameters. An experiment declares them once; validation and controls follow."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from numbers import Integral
from typing import Any, ClassVar, Generic, Literal, TypeVar

from .exchange import Control, LabError, Value

T = TypeVar("T", bound=Value)
N = TypeVar("N", int, float)


def hint(word: str, known: Iterable[str]) -> str:
    """What to write instead of an unknown name."""
    names = list(known)
    if close := get_close_matches(word.casefold(), names, n=1):
        return f"Did you mean “{close[0]}”?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."


class Parameter(Generic[T]):
    type: ClassVar[Literal["number", "choice", "switch"]]

    def __init__(self, label: str, default: T, steps: Sequence[T], *, live: bool = True) -> None:
        if default not in steps:
            raise ValueError(f"the default of “{label}”, {default!r}, is not one of its steps")
        self.label, self.default, self.steps, self.live = label, default, tuple(steps), live

    def __set_name__(self, owner: object, name: str) -> None:
        self.name = name

    def __get__(self, params: "Parameters", owner: object = None) -> T:
        value: T = params.values[self.name]  # type: ignore[assignment]
        return value

    def read(self, given: object) -> T:
        """The value as its own type. Text is accepted, since command lines and URLs carry nothing else."""
        raise NotImplementedError

    def control(self) -> Control:
        return Control(self.name, self.label, self.type, self.steps, self.default, self.live)


class Number(Parameter[N]):
    """A slider. Its first and last steps are its bounds; if every step is an int, it takes whole numbers."""

    type = "number"

    def __init__(self, label: str, default: N, steps: Iterable[N], *, live: bool = True) -> None:
        given = [default, *steps]
        self.whole = all(isinstance(step, Integral) for step in given)
        # Rounded, since `np.linspace` gives steps such as 0.30000000000000004.
        convert: Any = int if self.whole else lambda step: float(f"{step:.12g}")
        super().__init__(label, convert(default), sorted(set(map(convert, given))), live=live)

    def read(self, given: object) -> N:
        low, high = self.steps[0], self.steps[-1]
        try:
            value = float(str(given))
        except ValueError:
            value = float("nan")
        if not low <= value <= high or (self.whole and not value.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            raise LabError(f"“{self.name}” must be {kind} from {low:g} to {high:g}, not {str(given)[:40]}.")
        return type(low)(value)


class Choice(Parameter[str]):
    """One of a few words."""

    type = "choice"

    def read(self, given: object) -> str:
        word = str(given).strip()[:40]
        for step in self.steps:
            if step.casefold() == word.casefold():
                return step
        raise LabError(f"“{self.name}” cannot be “{word}”. {hint(word, self.steps)}")


class Switch(Parameter[bool]):
    """On or off."""

    type = "switch"

    def __init__(self, label: str, default: bool, *, live: bool = True) -> None:
        super().__init__(label, default, (False, True), live=live)

    def read(self, given: object) -> bool:
        word = str(given).strip().casefold()
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise LabError(f"“{self.name}” must be true or false, not {word[:40]}.")
        return word in ("true", "yes", "on", "1")


class Parameters:
    """Subclass this with `Number`, `Choice` and `Switch` attributes. An instance holds checked values."""

    def __init__(self, given: Mapping[str, object]) -> None:
        declared = self.declared()
        for name in given:
            if name not in declared:
                raise LabError(f"There is no parameter “{str(name)[:40]}”. {hint(str(name), declared)}")
        self.values: dict[str, Value] = {
            name: parameter.read(given[name]) if name in given else parameter.default
            for name, parameter in declared.items()
        }

    @classmethod
    def declared(cls) -> dict[str, Parameter[Any]]:
        return {name: value for name, value in vars(cls).items() if isinstance(value, Parameter)}
