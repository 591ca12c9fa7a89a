"""`showhands import` and `showhands export`: question banks in and out, without the server."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from ..quiz.model import Reading, Remark


class Format(StrEnum):
    quiz = "quiz"
    gift = "gift"
    moodle = "moodle"


def import_bank(
    file: Annotated[
        Path, typer.Argument(help="GIFT, Aiken, Moodle XML, QTI 1.2, xlsx, CSV, pptx or plain text.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT.md",
            help="Write here, with images beside it, and not to the screen.",
        ),
    ] = None,
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="Put each question's options in a new order.")
    ] = False,
) -> None:
    """Convert a question bank to a quiz file. Its format is recognised by itself."""
    from ..quiz.formats.shuffling import SAME_PLACE, shuffled
    from ..quiz.writing import write

    reading = _read(file)
    quiz = shuffled(reading.quiz) if shuffle else reading.quiz
    same_place = [remark for remark in reading.warnings if remark.reason.startswith(SAME_PLACE)]
    _tell(file, "skipped", reading.skipped)
    _tell(file, "warning", (remark for remark in reading.warnings if not (shuffle and remark in same_place)))
    imported, skipped = len(quiz.items), len(reading.skipped)
    typer.echo(
        f"{reading.format}: {imported + skipped} found, {imported} imported, {skipped} skipped.", err=True
    )
    if not imported:
        raise typer.Exit(1)
    if same_place and not shuffle:
        typer.echo("To shuffle the options, run this again with --shuffle.", err=True)
    text = write(quiz)
    if output is None:
        sys.stdout.buffer.write(text.encode("utf-8"))
        if quiz.files:
            typer.echo("Its images were not saved. Add -o OUT.md to get them.", err=True)
        return
    try:
        for name, digest in quiz.files.items():
            text = _place_file(text, output.parent, name, digest, reading.contents[digest])
        _save(output, text.encode("utf-8"))
    except OSError as error:
        _fail(f"{error.filename or output}: {error.strerror}.")


def export(
    file: Annotated[Path, typer.Argument(help="A quiz file, or a question bank in any supported format.")],
    to: Annotated[Format, typer.Option("--to", help="A quiz with images becomes a zip.")] = Format.moodle,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="Write here, and not beside FILE.")
    ] = None,
) -> None:
    """Write a quiz as Moodle XML, GIFT or one file, and say what that format cannot carry."""
    from ..quiz.formats.export import export as exported

    reading = _read(file)
    result = exported(reading.quiz, reading.contents, to.value)
    output = output or file.with_name(file.stem + result.suffix)
    if output.resolve() == file.resolve():
        _fail(f"That would replace {file}. Name another file with -o.")
    _tell(file, "skipped", reading.skipped)
    _tell(file, "warning", reading.warnings)
    _tell(file, "not carried", result.losses)
    try:
        _save(output, result.data)
    except OSError as error:
        _fail(f"{error.filename or output}: {error.strerror}.")


def _read(file: Path) -> "Reading":
    from ..quiz.limits import MAX_FILE_BYTES
    from ..quiz.model import QuizError
    from ..quiz.reading import read

    try:
        with file.open("rb") as source:
            return read(str(file), source.read(MAX_FILE_BYTES + 1), file.parent)
    except OSError as error:
        _fail(f"{file}: {error.strerror}.")
    except QuizError as error:
        _fail(str(error))


def _place_file(text: str, folder: Path, name: str, digest: str, data: bytes) -> str:
    """Saves an image, under a new name if another has its own, and returns the text that refers to it."""
    path = folder / name
    if path.exists() and path.read_bytes() != data:
        if f"]({name})" not in text:
            _fail(f"Another {path} is in the way. Write to another folder.")
        path = path.with_stem(f"{path.stem}-{digest[:12]}")
        text = text.replace(f"]({name})", f"]({path.relative_to(folder).as_posix()})")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return text


def _save(path: Path, data: bytes) -> None:
    """The file that is replaced may hold edits made since the last import, so it is kept."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file() and path.read_bytes() not in (b"", data):
        backup = path.replace(path.with_name(f"{path.name}.bak"))
        typer.echo(f"The earlier {path.name} is now {backup.name}.", err=True)
    path.write_bytes(data)
    typer.echo(f"Wrote {path}.", err=True)


def _tell(file: Path, label: str, remarks: Iterable["Remark"]) -> None:
    for remark in remarks:
        typer.echo(
            f"{', '.join(filter(None, (str(file), remark.where)))}: {label}: {remark.reason}", err=True
        )


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
