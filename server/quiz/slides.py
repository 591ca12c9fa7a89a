"""The lecturer's own slides: each page of a PDF becomes a slide item that holds one image."""

import io
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any

from .limits import MAX_PAGES
from .model import Item, Quiz, QuizError, Reading, Remark

WIDTH, HEIGHT = 1920, 1440
LONGEST_DESCRIPTION = 600
_PAGE = re.compile(r"!\[(?P<text>.*)\]\((?P<image>slides/[0-9a-f]{16}\.webp)\)")


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def is_page(item: Item) -> bool:
    return not item.spec.answerable and _PAGE.fullmatch(item.prompt) is not None


def read_pdf(name: str, data: bytes) -> Reading:
    """Raises QuizError. PDFium is not thread-safe, so call this in a process of its own."""
    items, files, contents = [], {}, {}
    for number, (text, image) in enumerate(_pages(name, data), 1):
        digest = sha256(image).hexdigest()
        path = f"slides/{digest[:16]}.webp"
        files[path], contents[digest] = digest, image
        prompt = f"![{_description(text) or f'Page {number}'}]({path})"
        items.append(Item.model_validate({"title": "", "prompt": prompt, "spec": {"kind": "slide"}}))
    quiz = Quiz(title=PurePosixPath(name).stem or "Slides", items=tuple(items), files=files)
    return Reading(quiz, "PDF", contents, tuple(f"page {number + 1}" for number in range(len(items))))


def _pages(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise QuizError(name, (Remark("", f"A PDF may have at most {MAX_PAGES} pages."),))
            for page in document:
                yield page.get_textpage().get_text_bounded(), _picture(page)
                page.close()
    except (pypdfium2.PdfiumError, ValueError) as error:
        if isinstance(error, QuizError):
            raise
        why = "This PDF is damaged or has a password. Export the slides again, without one."
        raise QuizError(name, (Remark("", why),)) from error


def _picture(page: Any) -> bytes:
    width, height = page.get_size()
    image = page.render(scale=min(WIDTH / max(width, 1), HEIGHT / max(height, 1))).to_pil()
    out = io.BytesIO()
    image.save(out, "WEBP", quality=85, method=1)
    return out.getvalue()


def _description(text: str) -> str:
    """The page's words, for screen readers and lists, without what Markdown would act on."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[: 4 * LONGEST_DESCRIPTION])
    return " ".join(re.sub(r"[\\\[\]<>$`*_~&]", " ", printable).split())[:LONGEST_DESCRIPTION].strip()


def with_pages(items: Sequence[Item], pages: Sequence[Item]) -> list[Item]:
    """The items with new pages in place of their old ones. Each question stays after the page it followed."""
    old = [item for item in items if is_page(item)]
    if not old:
        return [*items, *pages]
    result = list(pages)
    following: dict[int, list[Item]] = {}
    places = _successors(old, pages)
    place = -1
    for item in items:
        if not is_page(item):
            following.setdefault(place, []).append(item)
            continue
        place, same = next(places)
        if same:
            result[place] = item.model_copy(update={"prompt": pages[place].prompt})
    return following.get(-1, []) + [
        item for place, page in enumerate(result) for item in (page, *following.get(place, ()))
    ]


def _successors(old: Sequence[Item], new: Sequence[Item]) -> Iterator[tuple[int, bool]]:
    """For each old page, the new one that it became, or else the one before the gap that it left."""
    before, after = list(map(_words, old)), list(map(_words, new))
    for _, start, stop, first, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        place = first - 1
        for index in range(start, stop):
            free, left = range(place + 1, end), stop - index
            likeness = {other: _likeness(before[index], after[other]) for other in free}
            if len(free) == left:
                found: int | None = free[0]
            else:
                best = max(free, key=likeness.__getitem__, default=None)
                found = best if best is not None and (len(free) > left or likeness[best] >= 0.5) else None
            place = place if found is None else found
            yield place, found is not None


def _words(page: Item) -> frozenset[str]:
    """Without digits, since one more page changes the number on all that follow."""
    match = _PAGE.fullmatch(page.prompt)
    assert match is not None
    words = frozenset(re.findall(r"[^\W\d]+", match["text"].casefold()))
    return words if words - {"page"} else frozenset([match["image"]])


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / len(one | other)
