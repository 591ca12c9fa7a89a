"""An item's settings block: YAML in, with the line of each setting, and YAML out."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from ..kinds import Json
from .limits import MAX_SETTINGS_DEPTH, MAX_TEXT

Path = tuple[str | int, ...]

_WORD = re.compile(r"[^\W\d_](?:[\w ./()'+-]*[\w.)])?")
_RESERVED = ("true", "false", "null")
_UNPRINTABLE = re.compile("[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]")
_WIDTH = 90


class BadSettings(ValueError):
    def __init__(self, row: int, reason: str) -> None:
        super().__init__(reason)
        self.row = row


@dataclass
class Settings:
    values: dict[str, Json] = field(default_factory=dict)
    rows: dict[Path, int] = field(default_factory=dict)
    """The line of each value within the block, from 0."""
    typed: dict[Path, str] = field(default_factory=dict)
    """Each scalar as it was typed, for settings that want 1.50 or true as text."""


def load(text: str) -> Settings:
    settings = Settings()
    root = _composed(text)
    if root is None:
        return settings
    if not isinstance(root, MappingNode):
        raise BadSettings(0, 'Write each setting as "name: value", with a space after the colon.')
    settings.values = _value(root, (), settings)
    return settings


@lru_cache(maxsize=1024)
def _composed(text: str) -> Node | None:
    if len(text) > MAX_TEXT:
        raise BadSettings(0, f"A settings block may have at most {MAX_TEXT:,} characters.")
    try:
        node: Node | None = YAML(typ="safe", pure=True).compose(text.replace("\xa0", " "))
    except RecursionError:
        raise BadSettings(0, f"Settings may be nested at most {MAX_SETTINGS_DEPTH} deep.") from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        raise BadSettings(
            mark.line if mark else 0,
            f"These settings are not YAML ({getattr(error, 'problem', None) or 'unreadable text'}). Write "
            "\"name: value\", indent with spaces, and put 'single quotes' round text with LaTeX or a colon.",
        ) from error
    return node


def _value(node: Node, path: Path, settings: Settings) -> Json:
    row = settings.rows.setdefault(path, node.start_mark.line)
    if len(path) > MAX_SETTINGS_DEPTH or len(settings.rows) > MAX_TEXT:
        raise BadSettings(row, f"Settings may be nested at most {MAX_SETTINGS_DEPTH} deep.")
    if isinstance(node, ScalarNode):
        settings.typed[path] = _text(node)
        value = _scalar(node)
        # Only a parameter has no declared type. Elsewhere 1.50 and 007 may be meant as text.
        respelt = type(value) in (int, float) and str(value) != node.value and path[0] != "params"
        return node.value if respelt else value
    if not isinstance(node, MappingNode):
        return [_value(child, (*path, index), settings) for index, child in enumerate(node.value)]
    values: dict[str, Json] = {}
    for key, child in node.value:
        if not isinstance(key, ScalarNode):
            raise BadSettings(key.start_mark.line, "A setting's name must be plain text.")
        name = _text(key) if path else re.sub("[- ]", "_", _text(key).casefold())
        if name in values:
            raise BadSettings(key.start_mark.line, f'"{name}" is set twice. Remove one.')
        settings.rows[(*path, name)] = key.start_mark.line
        values[name] = _value(child, (*path, name), settings)
    return values


def _text(node: ScalarNode) -> str:
    if re.search("[\ud800-\udfff]", node.value):
        raise BadSettings(node.start_mark.line, "Type this character itself, not its \\u escapes.")
    return str(node.value)


def _scalar(node: ScalarNode) -> Json:
    """Only what JSON has: a date, for one, stays text."""
    text: str = node.value
    try:
        match str(node.tag).rpartition(":")[2]:
            case "null":
                return None
            case "bool":
                return text.casefold() == "true"
            case "int":
                return int(text)
            case "float" if math.isfinite(float(text)):
                return float(text)
    except ValueError:
        pass
    return text


def dump(values: Mapping[str, Json]) -> str:
    """Every value stays on one line, so that no text in it can end the block."""
    lines = []
    for name, value in values.items():
        flow = _flow(value)
        if isinstance(value, list) and len(flow) > _WIDTH:
            lines += [f"{name}:", *(f"  - {_flow(entry)}" for entry in value)]
        elif isinstance(value, dict) and len(flow) > _WIDTH:
            lines += [f"{name}:", *(f"  {_flow(key)}: {_flow(entry)}" for key, entry in value.items())]
        else:
            lines.append(f"{name}: {flow}")
    return "".join(f"{line}\n" for line in lines)


def _flow(value: Json) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_flow(key)}: {_flow(entry)}' for key, entry in value.items())}}}"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, str):
        if _WORD.fullmatch(value) and value.casefold() not in _RESERVED:
            return value
        if value.isprintable():
            return "'" + value.replace("'", "''") + "'"
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
