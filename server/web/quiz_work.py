"""The slow half of the quiz routes. It runs in the desk's process, and takes and gives plain data."""

import re
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Annotated, TypeVar

import orjson
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import Connection

from regression_lab.tables import read_points

from ..kinds import Json
from ..quiz import drafts, experiments, images, merging, reading, slides, writing
from ..quiz.formats import export, shuffling
from ..quiz.limits import MAX_TEXT
from ..quiz.model import Item, Quiz, QuizError, Reading
from ..session.commands import Forbidden, Invalid
from ..store import courses, files, quizzes
from ..store.quizzes import Packed

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Body = TypeVar("Body", bound=BaseModel)


class Draft(BaseModel):
    """A quiz whose items have yet to be checked."""

    title: Text
    intro: Text = ""
    items: list[dict[str, Json]] = []
    files: dict[str, str] = {}

    def finished(self) -> Quiz:
        return drafts.as_quiz(self.title, self.intro, self.items, self.files)


class Save(BaseModel):
    revision: int
    quiz: Draft
    base: Quiz | None = None
    """The quiz at `revision`. With it, changes made since then are merged instead of refused."""
    unanswered: Draft | None = None
    """An earlier save whose reply was lost. If it is what is stored, nobody else has changed anything."""


class Source(BaseModel):
    text: str
    files: dict[str, str] = {}


class Pages(BaseModel):
    items: list[Item]
    pages: list[Item]


def _parsed(model: type[Body], body: bytes) -> Body:
    try:
        return model.model_validate_json(body)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Invalid(f"{'.'.join(map(str, error['loc'])) or 'The request'}: {error['msg']}.") from None


def _read(name: str, data: bytes, plugins: Path) -> tuple[Reading, dict[str, Json]]:
    read = experiments.with_mistakes(reading.read(name, data), plugins)
    count = len(read.quiz.items)
    if read.skipped and not count:
        raise QuizError(name, read.skipped)
    return read, {
        "format": read.format,
        "found": count + len(read.skipped),
        "imported": count,
        "skipped": list(map(asdict, read.skipped)),
        "warnings": list(map(asdict, read.warnings)),
    }


def imported(name: str, data: bytes, plugins: Path) -> tuple[Packed, dict[str, bytes], dict[str, Json]]:
    read, result = _read(name, data, plugins)
    packed = Packed.of(read.quiz)
    others = [each for each in result["warnings"] if not each["reason"].startswith(shuffling.SAME_PLACE)]
    more = {"title": packed.title, "warnings": others, "key_position": shuffling.key_position(read.quiz)}
    return packed, read.contents, result | more


def read_for_editor(name: str, data: bytes, plugins: Path) -> tuple[dict[str, bytes], bytes]:
    read, result = _read(name, data, plugins)
    return read.contents, orjson.dumps(result | {"quiz": read.quiz.model_dump(mode="json")})


def saved(connection: Connection, owner_id: str, id: str, body: bytes) -> tuple[int, Packed, bool, list[str]]:
    """The revision to replace, what to replace it with, whether that took a merge, and the draft's files."""
    save, stored = _parsed(Save, body), quizzes.get(connection, owner_id, id)
    quiz, behind = save.quiz.finished(), save.revision != stored.revision
    if behind and save.unanswered:
        with suppress(drafts.Unfinished):
            behind = save.unanswered.finished() != Quiz.model_validate_json(stored.content)
    if behind:
        if save.base is None:
            raise Forbidden("This quiz was changed elsewhere in the meantime.")
        quiz = merging.merged(save.base, quiz, Quiz.model_validate_json(stored.content))
    present = files.stored(connection, quiz.files.values())
    kept = {name: hash for name, hash in quiz.files.items() if hash in present}
    return (
        stored.revision,
        Packed.of(quiz.model_copy(update={"files": kept})),
        behind,
        list(save.quiz.files.values()),
    )


def copied(content: str) -> Packed:
    quiz = Quiz.model_validate_json(content)
    return Packed.of(quiz.model_copy(update={"title": f"{quiz.title} (copy)"}))


def shuffled(content: str) -> Packed:
    return Packed.of(shuffling.shuffled(Quiz.model_validate_json(content)))


def exported(connection: Connection, content: str, format: str) -> tuple[str, export.Export]:
    """With a name for the file."""
    quiz = Quiz.model_validate_json(content)
    made = export.export(quiz, files.several(connection, quiz.files.values()), format)
    return _slug(quiz.title, "quiz") + made.suffix, made


def concerns(content: str) -> tuple[list[tuple[int, str]], Quiz, list[int]]:
    """Those that need no run; and a quiz of just the items with experiments, with their indexes."""
    quiz = Quiz.model_validate_json(content)
    found = [
        (index, why) for index, item in enumerate(quiz.items) for why in drafts.concerns(item, quiz.files)
    ]
    blank = (index for index, item in enumerate(quiz.items) if not (item.title + item.prompt).strip())
    found += [(index, "It has no text.") for index in blank]
    indexes = [index for index, item in enumerate(quiz.items) if item.experiment]
    return found, quiz.model_copy(update={"items": tuple(quiz.items[index] for index in indexes)}), indexes


def live_edits(connection: Connection, user_id: str, content: str) -> list[dict[str, Json]]:
    return [
        {"session": id, "code": code, **edit}
        for id, code, copy in quizzes.live_copies(connection, courses.session_open_to(user_id))
        for edit in drafts.edits(Quiz.model_validate_json(content), Quiz.model_validate_json(copy))
    ]


def source(body: bytes) -> bytes:
    return orjson.dumps({"text": writing.write(_parsed(Draft, body).finished())})


def parsed(body: bytes, plugins: Path) -> bytes:
    sent = _parsed(Source, body)
    read = experiments.with_mistakes(drafts.from_source(sent.text, sent.files), plugins)
    return orjson.dumps({"quiz": read.quiz.model_dump(mode="json"), "warnings": read.warnings})


def with_pages(body: bytes) -> bytes:
    sent = _parsed(Pages, body)
    if not all(map(slides.is_page, sent.pages)) or not sent.pages:
        raise Invalid("These are not the pages of a PDF.")
    return orjson.dumps([item.model_dump(mode="json") for item in slides.with_pages(sent.items, sent.pages)])


def previewed(fields: dict[str, Json], names: dict[str, str]) -> tuple[Item | None, dict[str, Json]]:
    known, item = drafts.usable(names), drafts.as_item(fields)
    view: dict[str, Json] = {"texts": drafts.wording(fields, known), "problems": [], "warnings": []}
    if not isinstance(item, Item):
        return None, view | {"problems": item}
    return item, view | drafts.preview(item, known) | {"warnings": drafts.concerns(item, known)}


def image(name: str, data: bytes) -> tuple[str, str, bytes]:
    try:
        safe = images.checked(data)
    except images.BadImage as error:
        raise Invalid(str(error)) from None
    return _attachment("images", name, images.SUFFIXES[images.media_type(safe)], safe)


def table(name: str, data: bytes) -> tuple[str, str, bytes]:
    read_points(data)
    return _attachment("data", name, ".csv", data)


def _attachment(folder: str, name: str, suffix: str, data: bytes) -> tuple[str, str, bytes]:
    """Its name in a quiz, its hash and its bytes. Every pasted image arrives as image.png."""
    hash = sha256(data).hexdigest()
    return f"{folder}/{_slug(PurePosixPath(name).stem, 'file')}-{hash[:8]}{suffix}", hash, data


def _slug(text: str, otherwise: str) -> str:
    return "-".join(re.findall(r"\w+", text.casefold()))[:60] or otherwise
