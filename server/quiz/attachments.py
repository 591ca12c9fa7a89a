"""The images and tables that a quiz refers to."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from regression_lab.exchange import LabError
from regression_lab.tables import read_points

from . import images
from .limits import MAX_FILE_BYTES, MAX_IMAGE_BYTES
from .model import CLASS_DATA, Item, Quiz, Reading, Remark
from .render import needs

Fetch = Callable[[str], bytes | None]
"""Gives a file's bytes by the name that a quiz file uses for it, or None."""


def texts(item: Item) -> list[tuple[str, str]]:
    """Each Markdown text of an item, after the name of the part that holds it."""
    found = [(part, getattr(item, part)) for part in ("title", "prompt", "explanation", "notes")]

    def note(text: str) -> str:
        found.append(("options", text))
        return text

    item.spec.public(note)
    item.spec.key(note)
    return found


def references(item: Item) -> Iterator[tuple[str, str]]:
    """The part and the name of each file that an item uses."""
    for part, text in texts(item):
        for name in needs(text).images:
            yield part, name
    if item.data not in (None, CLASS_DATA):
        yield "data", str(item.data)


def pruned(quiz: Quiz) -> Quiz:
    """The quiz without the files that nothing uses."""
    used = {name for item in quiz.items for _, name in references(item)} | set(needs(quiz.intro).images)
    return quiz.model_copy(update={"files": {name: quiz.files[name] for name in quiz.files if name in used}})


def is_local(name: str) -> bool:
    """Whether a name stays inside the quiz's folder on every system."""
    return bool(name) and not re.search(r"^[/\\]|[:\0]|(^|[/\\])\.\.([/\\]|$)", name)


def in_folder(folder: Path) -> Fetch:
    root = folder.resolve()

    def fetch(name: str) -> bytes | None:
        try:
            path = (root / name).resolve()
            if not path.is_relative_to(root) or not path.is_file():
                return None
            with path.open("rb") as file:
                return file.read(MAX_IMAGE_BYTES + 1)
        except (OSError, ValueError):
            return None

    return fetch


def attached(reading: Reading, fetch: Fetch) -> tuple[Reading, list[Remark]]:
    """The reading with its files, and a remark on each that cannot be used."""
    wanted = dict.fromkeys(needs(reading.quiz.intro).images, ("", False))
    for index, item in enumerate(reading.quiz.items):
        for part, name in references(item):
            wanted.setdefault(name, (reading.place(index, part), part == "data"))
    files, contents, remarks, size = {}, {}, [], 0
    for name, (where, is_table) in wanted.items():
        if not is_local(name) or (data := fetch(name)) is None:
            continue
        if (size := size + len(data)) > MAX_FILE_BYTES:
            remarks.append(Remark(where, f"A quiz's files may add up to {MAX_FILE_BYTES >> 20} MB."))
            break
        try:
            if is_table:
                read_points(data)
            else:
                data = images.checked(data)
        except (images.BadImage, LabError) as error:
            remarks.append(Remark(where, f'"{name}": {error}'))
            continue
        files[name] = sha256(data).hexdigest()
        contents[files[name]] = data
    return replace(reading, quiz=reading.quiz.model_copy(update={"files": files}), contents=contents), remarks
