"""Quiz files in a folder, such as a git checkout, and whether they have changed."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from .attachments import is_local, references
from .model import QuizError
from .reading import read_file
from .render import plain
from .review import warnings

NOT_QUIZZES = ("readme", "changelog", "contributing", "license")
Stamp = tuple[int, int] | None
"""A file's time and size, or None if it is not there."""


@dataclass(frozen=True)
class Followed:
    """What came of reading one quiz file."""

    stamps: dict[Path, Stamp]
    """Of the file, and of each image and table that it names."""
    problem: str = ""
    title: str = ""
    item_count: int = 0
    content: str = ""
    """The quiz as JSON."""
    contents: dict[str, bytes] = field(default_factory=dict)
    doubts: tuple[str, ...] = ()
    """What may have been misread, which the quiz itself no longer shows."""

    @property
    def changed_ms(self) -> int:
        return max((stamp[0] for stamp in self.stamps.values() if stamp), default=0) // 10**6


def quiz_files(folder: Path) -> dict[str, Path]:
    """By an id that lasts as long as the file keeps its place in the folder."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return {
        sha256(os.fsencode(path.relative_to(folder))).hexdigest()[:16]: path
        for path in sorted(found)
        if path.suffix.casefold() == ".md" and path.stem.casefold() not in NOT_QUIZZES
    }


def follow(path: Path) -> Followed:
    # Taken before the reading, so that a change in between is seen the next time.
    stamps = {path: _stamp(path)}
    try:
        reading = read_file(path)
    except QuizError as error:
        return Followed(stamps, problem=str(error))
    quiz = reading.quiz
    named = {path.parent / name for item in quiz.items for _, name in references(item) if is_local(name)}
    stamps |= {file: _stamp(file) for file in named}
    shown = {why for item in quiz.items for _, why in warnings(item, quiz.files)}
    doubts = tuple(
        f"{', '.join(filter(None, (str(path), remark.where)))}: {remark.reason}"
        for remark in (*reading.skipped, *reading.warnings)
        if remark.reason not in shown
    )
    content = quiz.model_dump_json()
    return Followed(stamps, "", plain(quiz.title), len(quiz.items), content, reading.contents, doubts)


def is_current(followed: Followed) -> bool:
    """A mistake may lie in a file that was never reached, so a quiz with one is always read again."""
    return not followed.problem and all(_stamp(path) == stamp for path, stamp in followed.stamps.items())


def _stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
