"""The text of a quiz file as a quiz, or every mistake in it."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ..kinds import KINDS, Json, Kind
from . import settings as yaml
from .limits import MAX_ITEMS, MAX_SOURCE, MAX_TEXT
from .mistakes import reason, suggestion
from .model import Item, Quiz, QuizError, Reading, Remark
from .outline import Section, outline

FORMAT = "quiz"
WITH_OPTIONS = "choice"
WITHOUT_OPTIONS = "text"
TASK_LIST_FIELDS = ("options", "correct", "abstain")
_ITEM_FIELDS = frozenset(Item.model_fields) - {"spec"}
_MOST_REMARKS = 100

Model = TypeVar("Model")


def parse(name: str, source: str) -> Reading:
    """The quiz without its files. Raises QuizError."""
    if len(source) > MAX_SOURCE:
        raise QuizError(name, (Remark("", f"A quiz file may have at most {MAX_SOURCE:,} characters."),))
    if source.count("\n## ") > 2 * MAX_ITEMS or len(sections := outline(source)) > MAX_ITEMS + 1:
        raise QuizError(name, (Remark("", f"A quiz may have at most {MAX_ITEMS:,} items."),))
    head, *rest = readers = [_SectionReader(section) for section in sections]
    quiz = head.head(untitled=PurePosixPath(name).stem or "Untitled quiz")
    items = [reader.item() for reader in rest]
    if problems := sorted({problem for section in sections for problem in section.problems}):
        remarks = tuple(Remark(f"line {line}", why) for line, why in problems[:_MOST_REMARKS])
        raise QuizError(name, remarks)
    assert quiz is not None
    return Reading(
        quiz=quiz.model_copy(update={"items": tuple(items)}),
        format=FORMAT,
        warnings=tuple(Remark(f"line {line}", why) for section in sections for line, why in section.doubts),
        places=tuple(f"line {reader.section.line}" for reader in rest),
        part_places={
            (index, part): f"line {line}"
            for index, reader in enumerate(readers[1:])
            for part, line in reader.lines().items()
        },
    )


class _SectionReader:
    """Reads one section, adding what is wrong to its problems."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.settings = yaml.Settings()
        self.unreadable = False
        try:
            if section.settings is not None:
                self.settings = yaml.load(section.settings)
        except yaml.BadSettings as error:
            self.unreadable = True
            section.problems.append((section.lines["settings"] + 1 + error.row, str(error)))
        self.values = {name: value for name, value in self.settings.values.items() if value is not None}

    def lines(self) -> dict[str, int]:
        paths = (path for path in self.settings.rows if 0 < len(path) <= 2)
        return self.section.lines | {".".join(map(str, path)): self._line(path) for path in paths}

    def head(self, untitled: str) -> Quiz | None:
        for name in self.values.keys() - {"title", "intro"}:
            self._problem((name,), f'"{name}" belongs to an item. Move it below a "## " heading.')
            del self.values[name]
        return self._validated(Quiz.model_validate, {"title": untitled} | self._with_texts(self.values))

    def item(self) -> Item | None:
        if self.unreadable:
            return None
        kind = self._kind()
        if kind is None:
            return None
        known = {"kind", *_ITEM_FIELDS, *kind.model_fields}
        for name in self.values.keys() - known:
            self._problem((name,), self._unknown(name, kind, known))
        own = {name: value for name, value in self.values.items() if name in kind.model_fields}
        spec = self._validated(kind.model_validate, own | self._task_list(kind))
        common = self._with_texts({name: self.values[name] for name in self.values.keys() & _ITEM_FIELDS})
        if isinstance(common.get("tags"), str):
            common["tags"] = [tag.strip() for tag in common["tags"].split(",")]
        return self._validated(Item.model_validate, common | {"spec": spec or Kind()})

    def _kind(self) -> type[Kind] | None:
        has_options = self.section.options or "options" in self.values
        name = str(self.values.get("kind", WITH_OPTIONS if has_options else WITHOUT_OPTIONS)).casefold()
        if name not in KINDS:
            self._problem(("kind",), f'There is no kind "{name}". {suggestion(name, KINDS)}')
        return KINDS.get(name)

    def _unknown(self, name: str, kind: type[Kind], known: set[str]) -> str:
        others = [other.name for other in KINDS.values() if name in other.model_fields]
        if others:
            return f'A {kind.name} item has no setting "{name}". It belongs to "kind: {" or ".join(others)}".'
        return f'There is no setting "{name}". {suggestion(name, known)}'

    def _task_list(self, kind: type[Kind]) -> dict[str, Json]:
        options = self.section.options
        if not options:
            return {}
        if kind.name != WITH_OPTIONS:
            self._problem(
                ("options",), f'A {kind.name} item takes no "- [ ]" options. Remove them or "kind".'
            )
            return {}
        for name in self.values.keys() & TASK_LIST_FIELDS:
            self._problem((name,), f'The list of options already gives "{name}". Tick right ones with [x].')
        return {
            "options": [text for _, text in options],
            "correct": [index for index, (mark, _) in enumerate(options) if mark == "x"],
            "abstain": [index for index, (mark, _) in enumerate(options) if mark == "?"],
        }

    def _with_texts(self, values: dict[str, Json]) -> dict[str, Json]:
        """A text that Markdown would misread may be a setting instead."""
        for part, text in self.section.texts.items():
            if text and part in values:
                self._problem((part,), f'"{part}" is given both as a setting and as text. Keep one.')
            if len(text) > MAX_TEXT:
                self._problem((part,), f"One text may have at most {MAX_TEXT:,} characters.")
        return self.section.texts | values

    def _validated(self, validate: Callable[[Json], Model], values: dict[str, Json]) -> Model | None:
        while True:
            try:
                return validate(values)
            except ValidationError as invalid:
                errors = invalid.errors()
            if not [error for error in errors if self._retype(values, error)]:
                break
        # Pydantic also calls a list too short when it has dropped a bad entry.
        for error in [error for error in errors if error["type"] != "too_short"] or errors:
            path = error["loc"]
            if path[:1] == ("params",) and len(path) > 1:
                self._problem(path[:2], f'"{path[1]}" must be one number or word.')
                continue
            name = f'"{path[0]}": ' if path and error["type"] != "value_error" else ""
            if error["type"] == "missing" and len(path) == 1:
                self._problem(path, f'This item needs the setting "{path[0]}".')
            else:
                self._problem(path[:2], name + reason(error))
        return None

    def _retype(self, values: dict[str, Json], error: ErrorDetails) -> bool:
        """Takes 1.50 as typed where text is wanted, and one value as a list of one."""
        path, typed = error["loc"], self.settings.typed
        if path[:1] in typed and (path[1:] == (0,) or error["type"] == "tuple_type"):
            name = str(path[0])
            values[name] = [values[name]]
            typed[(name, 0)] = typed.pop((name,))
            return True
        if error["type"] != "string_type" or path not in typed:
            return False
        holder: Json = values
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = typed.pop(path)
        return True

    def _line(self, path: yaml.Path) -> int:
        for length in range(len(path), 0, -1):
            if (row := self.settings.rows.get(path[:length])) is not None:
                return self.section.lines["settings"] + 1 + row
        return self.section.lines.get(str(path[0]) if path else "", self.section.line)

    def _problem(self, path: yaml.Path, why: str) -> None:
        self.section.problems.append((self._line(path), why))
