"""Finds experiment files, bundled or the lecturer's own, and loads one at a time."""

import hashlib
import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path
from types import ModuleType

from .exchange import Entry, LabError
from .parameters import Parameters, hint

PACKAGE = Path(__file__).parent
BUNDLED = PACKAGE / "experiments"


@dataclass(frozen=True, eq=False)
class Experiment:
    entry: Entry
    path: Path
    module: ModuleType


def files(folder: Path | None) -> dict[str, Path]:
    paths = sorted(folder.glob("*.py")) if folder else []
    return {path.stem: path for path in paths if not path.name.startswith(("_", "."))}


def find(name: str, plugins: Path | None) -> Experiment:
    known = files(plugins) | files(BUNDLED)
    if name not in known:
        raise LabError(f"There is no experiment “{name[:60]}”. {hint(name[:60], sorted(known))}")
    return load(known[name])


def load(path: Path) -> Experiment:
    with blamed_on(path):
        return _load(path, path.read_bytes())


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Turns any failure into a LabError that names the file's last line to run."""
    try:
        yield
    except LabError:
        raise
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines, message = [error.lineno], error.msg
        where = f"{path.name}, line {lines[-1]}" if lines and lines[-1] else path.name
        raise LabError(f"{where}: {type(error).__name__}: {message[:300]}") from error


# Keyed by the source, not imported: Python's bytecode cache misses an edit made within the same second.
@lru_cache(maxsize=128)
def _load(path: Path, source: bytes) -> Experiment:
    if not re.fullmatch(r"[\w-]+", path.stem):
        raise LabError(f"Rename {path.name}: an experiment's name has only letters, digits, _ and -.")
    module = ModuleType(f"{__package__}.experiments.{path.stem}")
    module.__file__, module.__package__ = str(path), f"{__package__}.experiments"
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    exec(compile(source, str(path), "exec"), vars(module))
    if missing := [name for name in ("CLAIM", "Params", "make_data", "run") if not hasattr(module, name)]:
        raise LabError(f"{path.name} must define {' and '.join(missing)}.")
    if not (isinstance(module.Params, type) and issubclass(module.Params, Parameters)):
        raise LabError(f"{path.name}: Params must be a subclass of Parameters.")
    title, _, summary = inspect.cleandoc(module.__doc__ or path.stem).partition("\n")
    entry = Entry(
        name=path.stem,
        title=title.rstrip("."),
        summary=" ".join(summary.split()),
        claim=str(module.CLAIM),
        controls=tuple(parameter.control() for parameter in module.Params.declared().values()),
        takes_data=bool(getattr(module, "TAKES_DATA", False)),
        version=hashlib.sha256(_shared_code() + source).hexdigest()[:16],
    )
    return Experiment(entry, path, module)


@cache
def _shared_code() -> bytes:
    """A digest of all that an experiment's results depend on, other than its own file."""
    sources = [path.read_bytes() for path in sorted([*PACKAGE.glob("*.py"), *PACKAGE.glob("models/*.py")])]
    versions = [metadata.version(name).encode() for name in ("numpy", "scipy", "scikit-learn", "matplotlib")]
    return hashlib.sha256(b"\0".join(sources + versions)).digest()
