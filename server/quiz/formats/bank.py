"""Collects what a reader finds: items with their places, images, and all that was skipped or lost."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePath

from pydantic import ValidationError

from ..images import SUFFIXES, BadImage, checked, media_type
from ..limits import MAX_ITEMS, MAX_TEXT
from ..model import Item, Quiz, Reading, Remark
from .answers import Skip
from .archive import BadFile
from .markup import Find, file_name
from .prose import escaped, from_plain, printable
from .specs import IF_PARTLY, IF_RIGHT, IF_WRONG, Spec

LONGEST_TITLE = 240
NAME_NOTE = "Name in the bank: "
NUMBERED = re.compile(r"(?i)(?:Q|Question|Slide)? ?\d*")
"""A title that says nothing."""

_STOCK_VERDICT = re.compile(
    r"(?i)(?:[^\s,]{1,20} ){0,4}¡?\w{0,4}(?:corre[ct]|richtig|falsch|juist|верн|правил|well done)\w{0,6}[.!]?"
)
_END_OF_OPENING = re.compile(r"(?<=[?:.])(?:\\\n| *\n(?![a-zà-ÿ])| (?=!\[|\$\$))")
_NO_TITLE = re.compile(r"\n|!\[|\$\$|\\\[ |display=|^(?:[-|>*] |\d+\. |&nbsp;)| #+$")


class Bank:
    def __init__(self, file: str) -> None:
        self.file = file
        self.title = (
            PurePath(file.replace("\\", "/"))
            .stem.removesuffix(".gift")
            .removesuffix(".aiken")
            .replace("_", " ")
        )
        self.format = ""
        self._items: list[Item] = []
        self._places: list[str] = []
        self._skipped: list[Remark] = []
        self._warnings: list[Remark] = []
        self._files: dict[str, str] = {}
        self._contents: dict[str, bytes] = {}
        self._stored: dict[bytes, tuple[str, bytes]] = {}
        """Each image's name and checked bytes, by the bytes that the file gave."""
        self._names: set[str] = set()
        self._where = self._name = ""
        self._doubts: list[str] = []
        self._images: list[bytes] = []

    @contextmanager
    def question(self, where: str, name: str = "") -> Iterator[None]:
        """Reads one question. If it fails, the cause is noted and nothing else of it is kept."""
        if len(self._items) + len(self._skipped) >= MAX_ITEMS:
            raise BadFile(f"The file has more than {MAX_ITEMS:,} questions. Split it.")
        self._where, self._name = where, " ".join(printable(name).split())[:LONGEST_TITLE]
        self._doubts, self._images = [], []
        try:
            yield
        except Skip as error:
            self._skip_question(str(error))
        except ValidationError as error:
            self._skip_question(_cause(error))
        except RecursionError:
            self._skip_question("Its HTML is nested too deeply.")

    def _skip_question(self, reason: str) -> None:
        self.skip(self._where, f"“{self._name}”: {reason}" if self._name else reason)

    def skip(self, where: str, reason: str) -> None:
        self._skipped.append(Remark(where, printable(reason)))

    def warn(self, reason: str) -> None:
        """Notes a loss in the question that is being read."""
        self._doubts.append(printable(reason))

    def remark(self, where: str, reason: str) -> None:
        """Notes a loss outside any question."""
        self._warnings.append(Remark(where, printable(reason)))

    def image(self, source: str, alt: str, find: Find) -> str:
        """The Markdown for an image, which is kept if the file holds it."""
        alt = escaped(" ".join(re.sub(r"[\[\]]", " ", printable(alt)).split()))
        inline = source.startswith("data:")
        name = "image" if inline else file_name(source)
        data = from_base64(source.partition(",")[2]) if inline else find(source)
        try:
            if not data:
                remote = re.match("(?i)(?:https?:)?//", source)
                raise BadImage(
                    "It is on the web, and nothing is fetched." if remote else "It is not in the file."
                )
            if data not in self._stored:
                self._stored[data] = self._named(name, checked(data))
        except BadImage as error:
            self.warn(f"The image {name} was left out. {error}")
            return f"(missing image: {alt})" if alt else "(missing image)"
        self._images.append(data)
        return f"![{alt}]({self._stored[data][0]})"

    def _named(self, wanted: str, data: bytes) -> tuple[str, bytes]:
        stem = re.sub(r"[^a-z0-9]+", "-", wanted.lower().rpartition(".")[0] or wanted.lower()).strip("-")[:40]
        # Windows keeps some names for devices.
        if not stem or re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem):
            stem = "image"
        suffix = SUFFIXES[media_type(data)]
        name = stem + suffix
        if name in self._names:
            name = f"{stem}-{len(self._names) + 1}-{hashlib.sha256(data).hexdigest()[:4]}{suffix}"
        self._names.add(name)
        return name, data

    def add(
        self,
        stem: str,
        spec: Spec,
        *,
        explanation: str = "",
        verdicts: Mapping[str, str] | None = None,
        notes: Iterable[str] = (),
        tags: Iterable[str] = (),
        timer: int | None = None,
    ) -> None:
        """Adds the question. The bank's name for it can give its key away, so that goes in the notes."""
        name, stem = self._name, stem.strip()
        if not stem and not name:
            raise Skip("It has no question text.")
        title, prompt = _headed(stem or from_plain(name))
        if stem and not NUMBERED.fullmatch(name) and _letters(name) not in _letters(stem):
            notes = [NAME_NOTE + from_plain(name), *notes]
        item = Item(
            title=title or f"{'Question' if spec.kind.answerable else 'Slide'} {len(self._items) + 1}",
            prompt=prompt,
            spec=spec.kind,
            explanation="\n\n".join(filter(None, [explanation, *_labelled(spec.verdicts, verdicts or {})])),
            notes="\n\n".join(filter(None, notes)),
            tags=tuple(dict.fromkeys(filter(None, (" ".join(printable(tag).split()) for tag in tags)))),
            timer=timer or None,
        )
        if len(item.model_dump_json()) > MAX_TEXT:
            raise Skip(f"It has more than {MAX_TEXT:,} characters.")
        self._items.append(item)
        self._places.append(self._where)
        self._warnings += [Remark(self._where, why) for why in dict.fromkeys([*self._doubts, *spec.warnings])]
        for data in self._images:
            file, stored = self._stored[data]
            if file not in self._files:
                self._files[file] = hashlib.sha256(stored).hexdigest()
                self._contents[self._files[file]] = stored

    def reading(self) -> Reading:
        title = from_plain(" ".join(printable(self.title).split())[:LONGEST_TITLE]).rstrip("# ")
        return Reading(
            Quiz(title=title or "Imported quiz", items=tuple(self._items), files=self._files),
            self.format,
            self._contents,
            places=tuple(self._places),
            skipped=tuple(self._skipped),
            warnings=tuple(self._warnings),
        )


def category_tags(path: str) -> list[str]:
    """The last part of a Moodle category's path, unless Moodle made it up."""
    last = re.split("(?<!/)/(?!/)", " ".join(path.split()).rstrip("/"))[-1].replace("//", "/").strip()
    return [] if re.fullmatch(r"\$\w+\$|top|Default(?: for .*)?", last) else [last]


def from_base64(text: str) -> bytes | None:
    try:
        return base64.b64decode(text + "==")
    except ValueError:
        return None


def _headed(stem: str) -> tuple[str, str]:
    """The question's opening as a title, if it can stand as one, and the rest as the prompt."""
    first, _, rest = stem.partition("\n\n")
    if (end := _END_OF_OPENING.search(first)) and not _in_code_or_maths(first[: end.start()]):
        first, rest = first[: end.start()], stem[end.end() :]
    if len(first) > LONGEST_TITLE or _NO_TITLE.search(first):
        return "", stem
    return first.strip(), rest.strip()


def _in_code_or_maths(opening: str) -> bool:
    return "$$" in opening or "``" in opening or opening.count("`") % 2 == 1


def _labelled(*verdicts: Mapping[str, str]) -> Iterator[str]:
    """Feedback for the explanation, without an LMS's stock "Your answer is correct."."""
    for label in (IF_RIGHT, IF_PARTLY, IF_WRONG):
        texts = (some.get(label, "") for some in verdicts)
        if said := "\n\n".join(text for text in texts if text and not _STOCK_VERDICT.fullmatch(text)):
            yield f"**{label}:**" + ("\n\n" if _NO_TITLE.search(said) else " ") + said


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def _cause(error: ValidationError) -> str:
    first = error.errors()[0]
    field, limits = next(iter(first["loc"]), ""), first.get("ctx", {})
    if first["type"] == "too_long":
        return f"It has more than {limits['max_length']} {field}."
    if first["type"] == "too_short":
        return f"It has too few {field}."
    message = first["msg"].removeprefix("Value error, ").rstrip(".")
    return f"Its {field} cannot be used. {message}." if field else f"{message}."
