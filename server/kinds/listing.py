"""Lists that students pick from. Answers hold positions, so a list keeps its order once shown."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from string import ascii_uppercase

from .kind import Json, Unreadable

LONGEST = len(ascii_uppercase)


def letter(index: int) -> str:
    return ascii_uppercase[index]


def is_index(value: Json, length: int) -> bool:
    return type(value) is int and 0 <= value < length


@lru_cache(maxsize=256)
def shuffled(texts: tuple[str, ...]) -> tuple[str, ...]:
    """The texts in an order that says nothing about the order in which they were written.

    Now and then it is the written order: never showing that one would give it away.
    """
    salt = "\n".join(sorted(texts))
    return tuple(sorted(texts, key=lambda text: sha256(ascii((salt, text)).encode()).digest()))


def require_same_places(old: Sequence[str], new: Sequence[str], what: str) -> None:
    """Lets texts be reworded, but not added, removed or moved."""
    moved = any(now != was and now in old and was in new for was, now in zip(old, new, strict=False))
    if len(old) != len(new) or moved:
        raise Unreadable(f"Students have seen these {what}. Reword them, but keep their number and order.")


def reworded(shown: Sequence[str], old: Sequence[str], new: Sequence[str], what: str) -> tuple[str, ...]:
    """`shown`, a shuffle of `old`, with each text that `new` lacks replaced by its new wording."""
    if len(old) != len(new):
        raise Unreadable(f"Students have seen these {what}. Reword them, but keep their number.")
    gone = [text for text in old if text not in new]
    come = [text for text in new if text not in old]
    if len(gone) > 1 and any(was != now and now in old for was, now in zip(old, new, strict=True)):
        raise Unreadable(
            f"Reword the {what} first and move them afterwards, so that answers keep their meaning."
        )
    wording = dict(zip(gone, come, strict=True))
    return tuple(wording.get(text, text) for text in shown)
