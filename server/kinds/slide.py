"""Something to show, with nothing to answer."""

from random import Random
from typing import ClassVar

from .kind import Examples, Json, Kind, Unreadable


class Slide(Kind):
    name: ClassVar[str] = "slide"
    label: ClassVar[str] = "Slide"
    answerable: ClassVar[bool] = False

    def parse(self, value: Json) -> Json:
        raise Unreadable("A slide takes no answer.")

    def simulate(self, random: Random, *, right: bool) -> Json:
        return None

    @classmethod
    def examples(cls) -> Examples:
        return Examples(cls(), right=[], wrong=[], malformed=[[0], "text"])
