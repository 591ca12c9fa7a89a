"""What is amiss in an item that can nevertheless be shown."""

from collections.abc import Iterator, Mapping

from ..kinds import Kind
from .attachments import is_local, references, texts
from .model import CLASS_DATA, Item
from .render import needs

Finding = tuple[str, str]
"""The part of the item, such as "prompt" or "params.k", and what to mend there."""


def bad_formulas(item: Item) -> Iterator[Finding]:
    for part, text in texts(item):
        for latex, why in needs(text).bad_latex:
            yield part, f"The formula ${latex[:80]}$ will be shown as code. {why}"


def missing_files(item: Item, files: Mapping[str, str]) -> Iterator[Finding]:
    for part, name in dict.fromkeys(references(item)):
        if name in files:
            continue
        if is_local(name):
            yield (
                part,
                f'"{name}" is missing. Add it in the editor, or keep it beside the quiz file and zip both.',
            )
        else:
            yield (
                part,
                f'"{name[:80]}" is outside the quiz and is never loaded. Put a copy beside the quiz file.',
            )


def gaps(item: Item) -> Iterator[Finding]:
    """Settings that lack their other half."""
    if item.data == CLASS_DATA and type(item.spec).as_data is Kind.as_data:
        yield "data", f"The answers to a {item.spec.name} item are no points that a model could be fitted to."
    if item.experiment is not None:
        return
    if item.spec.needs_outcome:
        lacking = "an image or an experiment" if "image" in type(item.spec).model_fields else "an experiment"
        yield "kind", f"Students have nothing to answer on yet. Choose {lacking}."
    for part in ("params", "data"):
        if getattr(item, part):
            yield part, f'"{part}" has no effect without an "experiment".'


def warnings(item: Item, files: Mapping[str, str]) -> list[Finding]:
    """Each is given once, for the first part in which it occurs."""
    found: dict[str, str] = {}
    for part, why in (*bad_formulas(item), *missing_files(item, files), *gaps(item)):
        found.setdefault(why, part)
    return [(part, why) for why, part in found.items()]
