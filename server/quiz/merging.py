"""Joins two sets of edits to one quiz, such as two tabs make, so that neither is lost."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from .model import Item, Quiz

MOST_COMPARED = 12
"""Of a run of changed items. Comparing texts is slow, and a typo changes few."""

Value = TypeVar("Value")
Key = tuple[str, int]
"""An item's content, and how many equal items stand before it."""


def merged(base: Quiz, mine: Quiz, theirs: Quiz) -> Quiz:
    """Where both changed the same item, both versions are kept, one after the other."""
    old, ours, others = (_keyed(quiz.items) for quiz in (base, mine, theirs))
    moved = [key for key in ours if key in old] != [key for key in old if key in ours]
    leading, joining = (ours, others) if moved else (others, ours)
    kept = {key for key in leading if key in joining or key not in old}
    following: dict[Key | None, list[Item]] = {}
    for anchor, key in _additions(old, leading, joining):
        following.setdefault(anchor, []).append(joining[key])
    items = following.get(None, [])
    for key, item in leading.items():
        items += [item] * (key in kept) + following.get(key, [])
    return Quiz(
        title=_changed(base.title, mine.title, theirs.title),
        intro=_changed(base.intro, mine.intro, theirs.intro),
        items=tuple(items),
        files=theirs.files | mine.files,
    )


def _additions(
    old: dict[Key, Item], leading: dict[Key, Item], joining: dict[Key, Item]
) -> list[tuple[Key | None, Key]]:
    """Each item that only `joining` has, with the item of `leading` after which it belongs."""
    versions, own = (
        _new_versions(old, leading),
        {new: was for was, new in _new_versions(old, joining).items()},
    )
    additions, anchor = [], None
    for key in joining:
        origin = own.get(key, key)
        anchor = key if key in leading else origin if origin in leading else versions.get(origin, anchor)
        if key not in old and key not in leading:
            additions.append((anchor, key))
    return additions


def _new_versions(old: dict[Key, Item], new: dict[Key, Item]) -> dict[Key, Key]:
    """An item that went and one that came at the same place are one item, edited."""
    went, came = _by_place(old, new), _by_place(new, old)
    return {was: now for place in went for was, now in zip(went[place], came.get(place, ()), strict=False)}


def _by_place(items: dict[Key, Item], others: dict[Key, Item]) -> dict[Key | None, list[Key]]:
    """The items that `others` lacks, by the last shared item before them."""
    found: dict[Key | None, list[Key]] = {}
    place = None
    for key in items:
        if key in others:
            place = key
        else:
            found.setdefault(place, []).append(key)
    return found


def _keyed(items: Sequence[Item]) -> dict[Key, Item]:
    seen: Counter[str] = Counter()
    keyed = {}
    for item in items:
        content = item.model_dump_json()
        keyed[content, seen[content]] = item
        seen[content] += 1
    return keyed


def _changed(base: Value, mine: Value, theirs: Value) -> Value:
    return theirs if mine == base else mine


def counterparts(old: Sequence[Item], new: Sequence[Item]) -> dict[int, int]:
    """For each new item that is an edited old one, the old one's index."""
    before, after = _keyed(old), _keyed(new)
    was, now = ({key: index for index, key in enumerate(keys)} for keys in (before, after))
    went, came = _by_place(before, after), _by_place(after, before)
    return {
        now[edited]: was[original]
        for place in went
        for original in went[place][:MOST_COMPARED]
        if (edited := _likest(before[original], came.get(place, []), after)) is not None
    }


def _likest(item: Item, keys: list[Key], items: dict[Key, Item]) -> Key | None:
    """Of the same kind, and with most of its text in common."""

    def likeness(key: Key) -> float:
        return SequenceMatcher(None, _gist(item), _gist(items[key]), autojunk=False).ratio()

    best = max(
        (key for key in keys[:MOST_COMPARED] if items[key].spec.name == item.spec.name),
        key=likeness,
        default=None,
    )
    return best if best is not None and likeness(best) >= 0.6 else None


def _gist(item: Item) -> str:
    return f"{item.title} {item.prompt} {list(item.spec.model_dump(exclude_defaults=True).values())}"[:300]
