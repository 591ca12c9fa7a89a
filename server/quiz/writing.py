"""A quiz as a quiz file. Reading the file gives the same quiz, whatever its texts hold."""

import io
import zipfile
from collections.abc import Mapping

from pydantic import ValidationError

from ..kinds import Json, Kind
from . import settings as yaml
from .model import Item, Quiz
from .outline import SECTIONS, outline
from .source import TASK_LIST_FIELDS, WITH_OPTIONS, WITHOUT_OPTIONS

Options = list[tuple[str, str]]
Parts = dict[str, Json]
"""Texts by name, and under "options" each option's mark and text."""

# What an open fence, formula or comment would swallow.
_NEXT_ITEM = "\n\n## next\n\n-->\n"


def write(quiz: Quiz) -> str:
    return "\n\n".join([_head(quiz), *map(_item, quiz.items)]) + "\n"


def bundle(quiz: Quiz, contents: Mapping[str, bytes]) -> bytes:
    """A zip of the quiz file with its images and tables, whose bytes `contents` gives by hash."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("quiz.md", write(quiz))
        for name, digest in quiz.files.items():
            archive.writestr(name, contents[digest], zipfile.ZIP_STORED)
    return out.getvalue()


def settings_block(settings: Mapping[str, Json]) -> str:
    return f"```settings\n{yaml.dump(settings)}```"


def _head(quiz: Quiz) -> str:
    parts = _filled({"title": quiz.title, "intro": quiz.intro})
    natural = _natural(parts, "#")
    return _section(natural, {name: parts[name] for name in parts if name not in natural}, "#")


def _item(item: Item) -> str:
    common = item.model_dump(mode="json", exclude={"spec"}, exclude_defaults=True)
    own = _needed_settings(item.spec)
    parts = _filled({name: getattr(item, name) for name in ("title", "prompt", *SECTIONS)})
    if item.spec.name == WITH_OPTIONS and (options := _task_list(item.spec.model_dump(mode="json"))):
        parts["options"] = options
    natural = _natural(parts, "##")
    implied = WITH_OPTIONS if "options" in natural else WITHOUT_OPTIONS
    settings = ({} if item.spec.name == implied else {"kind": item.spec.name}) | own | common
    if not item.title:
        del settings["title"]
    said = {*natural, *(TASK_LIST_FIELDS if "options" in natural else ())}
    return _section(natural, {name: value for name, value in settings.items() if name not in said}, "##")


def _filled(values: Parts) -> Parts:
    return {name: value for name, value in values.items() if value != ""}


def _task_list(spec: dict[str, Json]) -> Options | None:
    if any(spec[marks] != sorted(set(spec[marks])) for marks in ("correct", "abstain")):
        return None
    return [
        ("x" if index in spec["correct"] else "?" if index in spec["abstain"] else "", text)
        for index, text in enumerate(spec["options"])
    ]


def _needed_settings(spec: Kind) -> dict[str, Json]:
    """The fewest settings that give this spec. A kind may derive one setting's default from another."""
    settings: dict[str, Json] = spec.model_dump(mode="json") | spec.model_dump(
        mode="json", exclude_defaults=True
    )
    for name in list(settings):
        fewer = {other: value for other, value in settings.items() if other != name}
        try:
            if type(spec).model_validate(fewer) == spec:
                settings = fewer
        except ValidationError:
            continue
    return settings


def _natural(parts: Parts, hashes: str) -> Parts:
    """The parts that can stand as Markdown. The rest, such as a prompt with "## " in it, become settings."""
    if _reads_back(parts, hashes):
        return parts
    kept: Parts = {}
    for name in sorted(parts, key=lambda name: name != "options"):
        if _reads_back(kept | {name: parts[name]}, hashes):
            kept[name] = parts[name]
    return kept


def _reads_back(parts: Parts, hashes: str) -> bool:
    # Whether settings follow is not known yet, and it matters to a text that ends in a rule.
    ends_in_rule = any(isinstance(text, str) and text.endswith(("-", "*", "_")) for text in parts.values())
    for settings in ({}, {"a": 1}) if ends_in_rule else ({},):
        sections = outline(_section(parts, settings, hashes) + _NEXT_ITEM)
        if len(sections) != len(hashes) + 1:
            return False
        section = sections[-2]
        found = _filled(section.texts) | ({"options": section.options} if section.options else {})
        if found != parts or section.problems or section.settings != (yaml.dump(settings) or None):
            return False
    return True


def _section(parts: Parts, settings: Mapping[str, Json], hashes: str) -> str:
    blocks = [f"{hashes} {parts.get('title', '')}".rstrip(" "), parts.get("prompt") or parts.get("intro")]
    blocks.append("\n".join(_option(mark, text) for mark, text in parts.get("options", ())))
    if settings:
        blocks.append(settings_block(settings))
    blocks += [f"### {name.title()}\n\n{parts[name]}" for name in SECTIONS if name in parts]
    return "\n\n".join(filter(None, blocks))


def _option(mark: str, text: str) -> str:
    first, *rest = text.split("\n")
    return "\n".join([f"- [{mark or ' '}] {first}", *(f"  {line}" if line else "" for line in rest)])
