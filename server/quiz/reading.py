"""The one door for quizzes in every format."""

import posixpath
from dataclasses import replace
from pathlib import Path

from regression_lab.exchange import LabError
from regression_lab.tables import decode, encoding_doubt

from .attachments import Fetch, attached, in_folder
from .formats import is_foreign, read_foreign
from .formats.aiken import MARKDOWN
from .formats.archive import Archive, BadFile, is_zip
from .limits import MAX_FILE_BYTES, MAX_IMAGE_BYTES, MAX_ITEMS
from .model import QuizError, Reading, Remark
from .review import warnings
from .slides import is_pdf, read_pdf
from .source import FORMAT, parse


def read(name: str, data: bytes, beside: Path | None = None) -> Reading:
    """Raises QuizError. A quiz file's images and tables are looked up in `beside`, never outside it."""
    if len(data) > MAX_FILE_BYTES:
        raise _refusal(name, f"The file is larger than {MAX_FILE_BYTES >> 20} MB.")
    if not data.strip():
        raise _refusal(name, 'The file is empty. A quiz starts with "# Its title".')
    try:
        if is_pdf(data):
            reading = read_pdf(name, data)
        elif is_zip(data) and not is_foreign(name, data):
            reading = _zipped(name, Archive(data))
        else:
            reading = _with_files(name, data, in_folder(beside) if beside else None)
    except (BadFile, LabError) as error:
        raise _refusal(name, str(error)) from error
    if len(reading.quiz.items) > MAX_ITEMS:
        raise _refusal(name, f"A quiz may have at most {MAX_ITEMS:,} items.")
    return reviewed(reading)


def read_file(path: Path) -> Reading:
    """Raises QuizError."""
    try:
        with path.open("rb") as file:
            return read(str(path), file.read(MAX_FILE_BYTES + 1), path.parent)
    except OSError as error:
        raise _refusal(str(path), f"{error.strerror}.") from error


def reviewed(reading: Reading) -> Reading:
    """The reading with a warning for each formula or file that will not show."""
    found = [
        Remark(reading.place(index, part), why)
        for index, item in enumerate(reading.quiz.items)
        for part, why in warnings(item, reading.quiz.files)
    ]
    return replace(reading, warnings=(*reading.warnings, *dict.fromkeys(found)))


def _refusal(name: str, reason: str) -> QuizError:
    return QuizError(name, (Remark("", reason),))


def _with_files(name: str, data: bytes, fetch: Fetch | None) -> Reading:
    if is_foreign(name, data):
        reading = read_foreign(name, data)
    else:
        reading = parse(name, decode(data))
        if doubt := encoding_doubt(data):
            reading = replace(reading, warnings=(Remark("", doubt), *reading.warnings))
    # Only Markdown refers to files beside it. Other formats hold their images.
    if fetch is None or reading.format not in (FORMAT, MARKDOWN):
        return reading
    reading, unusable = attached(reading, fetch)
    if unusable:
        raise QuizError(name, tuple(unusable))
    return reading


def _zipped(name: str, archive: Archive) -> Reading:
    found = [member for member in archive.names if member.casefold().endswith((".md", ".markdown"))]
    found = [member for member in found if posixpath.basename(member).casefold() != "readme.md"] or found
    if len(found) != 1:
        listed = ", ".join(found[:5]) or "none"
        raise _refusal(name, f"A zip must hold exactly one quiz file ending in .md. This one has: {listed}.")

    def fetch(wanted: str) -> bytes | None:
        member = posixpath.normpath(posixpath.join(posixpath.dirname(found[0]), wanted.replace("\\", "/")))
        return archive.read(member, MAX_IMAGE_BYTES + 1) if member in archive else None

    return _with_files(f"{name}/{found[0]}", archive.read(found[0], MAX_FILE_BYTES), fetch)
