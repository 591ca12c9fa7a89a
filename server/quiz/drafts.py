"""What the editor asks about a quiz that is being written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ..kinds import KINDS, Json, Unreadable
from . import render, review
from .attachments import is_local, pruned, references, texts
from .limits import MAX_ITEMS, MAX_TEXT
from .merging import counterparts
from .mistakes import reason
from .model import Item, Quiz, Reading
from .reading import reviewed
from .source import WITH_OPTIONS, WITHOUT_OPTIONS, parse


class Unfinished(ValueError):
    """The items that cannot be saved yet, by index, with what each lacks."""

    def __init__(self, problems: dict[int, list[str]]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(f"Item {index + 1}: {found[0]}" for index, found in list(self.problems.items())[:5])


def kinds() -> list[dict[str, Json]]:
    """The commonest first, and slides last."""
    usual = (WITH_OPTIONS, WITHOUT_OPTIONS)
    return [
        {
            "name": kind.name,
            "label": kind.label,
            "answerable": kind.answerable,
            "schema": kind.model_json_schema(),
        }
        for kind in sorted(KINDS.values(), key=lambda kind: (kind.name not in usual, not kind.answerable))
    ]


def as_item(fields: Json) -> Item | list[str]:
    """The item, or what it lacks in the words of its form."""
    try:
        item = Item.model_validate(fields)
    except ValidationError as invalid:
        errors = [error for error in invalid.errors() if error["type"] != "too_short"] or invalid.errors()
        return list(dict.fromkeys(_problem(fields, error) for error in errors))
    if any(len(text) > MAX_TEXT for _, text in texts(item)):
        return [f"One text may have at most {MAX_TEXT:,} characters."]
    return item


def _problem(fields: Json, error: ErrorDetails) -> str:
    name, *rest = error["loc"] or ("item",)
    if name != "spec":
        return f"{str(name).title()}: {reason(error)}"
    if not rest:
        return reason(error).replace("`", "")
    field = KINDS[fields["spec"]["kind"]].model_fields.get(str(rest[0]))
    row = f" {rest[1] + 1}" if rest[1:] and isinstance(rest[1], int) else ""
    return f"{field.title if field else rest[0]}{row}: {reason(error)}"


def as_items(listed: Sequence[Json]) -> list[Item]:
    """Raises Unfinished."""
    if len(listed) > MAX_ITEMS:
        raise Unfinished({MAX_ITEMS: [f"A quiz may have at most {MAX_ITEMS:,} items."]})
    found = list(map(as_item, listed))
    if problems := {index: each for index, each in enumerate(found) if isinstance(each, list)}:
        raise Unfinished(problems)
    return [each for each in found if isinstance(each, Item)]


def as_quiz(title: str, intro: str, items: Sequence[Json], files: Mapping[str, str]) -> Quiz:
    """Raises Unfinished."""
    return pruned(Quiz(title=title, intro=intro, items=tuple(as_items(items)), files=usable(files)))


def usable(files: Mapping[str, str]) -> dict[str, str]:
    return {
        name: hash for name, hash in files.items() if is_local(name) and re.fullmatch("[0-9a-f]{64}", hash)
    }


def from_source(text: str, files: Mapping[str, str]) -> Reading:
    """Raises QuizError."""
    reading = parse("", text)
    return reviewed(replace(reading, quiz=pruned(reading.quiz.model_copy(update={"files": usable(files)}))))


def wording(fields: Mapping[str, Json], files: Mapping[str, str]) -> dict[str, str]:
    """An item's own texts as HTML, which can be shown while the rest of it is unfinished."""
    title, prompt, explanation = (
        str(fields.get(name, ""))[:MAX_TEXT] for name in ("title", "prompt", "explanation")
    )
    return {
        "title": render.inline(title, files),
        "prompt": render.block(prompt, files),
        "explanation": render.block(explanation, files),
    }


def preview(item: Item, files: Mapping[str, str]) -> dict[str, Json]:
    """What the kind's input needs."""
    inline = partial(render.inline, files=files)
    about = {"index": 0, "kind": item.spec.name, "answerable": item.spec.answerable}
    return {"item": item.spec.public(inline) | about, "key": item.spec.key(inline)}


def concerns(item: Item, files: Mapping[str, str]) -> list[str]:
    """What would go wrong in the lecture, short of running the experiment."""
    return [why for _, why in review.warnings(item, files)]


def edits(quiz: Quiz, copy: Quiz) -> Iterator[dict[str, Json]]:
    """The items of a quiz that are new versions of items in a session's copy of it."""
    old, new = list(map(_as_written, copy.items)), list(map(_as_written, quiz.items))
    shared = {item.model_dump_json() for item in old} & {item.model_dump_json() for item in new}
    if copy.title != quiz.title and 2 * len(shared) <= len(new):
        return
    for at, index in counterparts(old, new).items():
        item = quiz.items[at]
        with suppress(Unreadable):
            if old[index] == _as_written(
                item.model_copy(update={"spec": old[index].spec.revised(item.spec)})
            ):
                continue
        keys = [each.spec.key(lambda _: "") for each in (old[index], new[at])]
        files = {name: quiz.files[name] for _, name in references(item) if name in quiz.files}
        command = {"type": "reword", "item": index, "content": item.model_dump(mode="json"), "files": files}
        yield {"at": at, "command": command, "changes_key": keys[0] != keys[1]}


def _as_written(item: Item) -> Item:
    """Without what a session fills in."""
    filled_in = {
        name: field.default
        for name, field in type(item.spec).model_fields.items()
        if isinstance(field.json_schema_extra, dict) and field.json_schema_extra.get("internal")
    }
    return item.model_copy(update={"spec": item.spec.model_copy(update=filled_in)})
