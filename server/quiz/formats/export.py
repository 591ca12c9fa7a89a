"""A quiz as a file to take elsewhere, with what that file cannot carry."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..model import Quiz, Remark
from ..writing import bundle, write
from . import gift_writing, moodle_writing
from .answers import Skip
from .outgoing import outgoing

FORMATS = ("quiz", "gift", "moodle")


@dataclass(frozen=True)
class Export:
    data: bytes
    suffix: str
    media_type: str
    losses: tuple[Remark, ...] = ()


def export(quiz: Quiz, contents: Mapping[str, bytes], format: str) -> Export:
    """`contents` holds the bytes of `quiz.files`, by hash."""
    if format == "quiz":
        if quiz.files:
            return Export(bundle(quiz, contents), ".zip", "application/zip")
        return Export(write(quiz).encode("utf-8", "replace"), ".md", "text/markdown")
    writer, suffix, media_type = {
        "gift": (gift_writing, ".gift.txt", "text/plain"),
        "moodle": (moodle_writing, ".xml", "application/xml"),
    }[format]
    images = {name: contents[digest] for name, digest in quiz.files.items() if digest in contents}
    questions = []
    losses = [Remark("", "Left out: the text between the title and the first item.")] if quiz.intro else []
    for number, item in enumerate(quiz.items, 1):
        try:
            question = outgoing(item)
            questions.append(writer.question(item, question, images))
            reasons = question.losses
        except Skip as error:
            reasons = [str(error)]
        losses += [Remark(f"item {number}", reason) for reason in reasons]
    return Export(writer.document(questions).encode("utf-8", "replace"), suffix, media_type, tuple(losses))
