"""The kinds of item, found by looking in this folder."""

from importlib import import_module
from pkgutil import iter_modules

from .kind import Json, Kind, Render, Unreadable

for _module in iter_modules(__path__):
    import_module(f".{_module.name}", __name__)

KINDS: dict[str, type[Kind]] = {kind.name: kind for kind in Kind.__subclasses__()}

__all__ = ["KINDS", "Json", "Kind", "Render", "Unreadable"]
