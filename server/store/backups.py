"""A backup is a zip of one moment of the SQLite database, and the experiment plug-ins."""

import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

DATABASE, PLUGINS = "showhands.sqlite3", "experiments"


class Failed(Exception):
    """Its text is for the user."""


def dated_name(prefix: str = "showhands") -> str:
    return f"{prefix}-{time.strftime('%Y-%m-%d-%H%M%S')}.zip"


def _check(database: sqlite3.Connection) -> None:
    if (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise Failed(f"The database is damaged: {verdict}")


def _snapshot(source: Path, target: Path) -> None:
    # Read-only, so that it never checkpoints beside the server. One step, so that no write restarts it.
    with (
        closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)
        _check(copy)


def make(data: Path, target: Path) -> None:
    """Safe while the server writes. `target` appears whole or not at all, and only its owner can read it."""
    if not (data / DATABASE).is_file():
        raise Failed(f"There is no database in {data}.")
    if target.exists():
        raise Failed(f"{target} already exists. Give a new name, or a folder.")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            copy, draft = Path(folder, DATABASE), Path(folder, "draft.zip")
            _snapshot(data / DATABASE, copy)
            draft.touch(0o600)
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.write(copy, DATABASE)
                for path in sorted((data / PLUGINS).rglob("*")):
                    if path.is_file() and path.parent.name != "__pycache__":
                        archive.write(path, path.relative_to(data))
            draft.replace(target)
    except OSError as error:
        raise Failed(f"Cannot write the backup {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise Failed(f"Cannot copy {data / DATABASE} to {target}: {error}.") from error


def restore(backup: Path, data: Path) -> None:
    """Into a data directory without a database, so that restoring never destroys anything."""
    if any(data.glob(f"{DATABASE}*")):
        raise Failed(f"{data} already holds a database. Move that folder aside, or give another --data.")
    try:
        with ZipFile(backup) as archive, TemporaryDirectory(dir=data) as folder:
            copy = Path(archive.extract(DATABASE, folder))
            with closing(sqlite3.connect(copy)) as database:
                _check(database)
            plugins = [name for name in archive.namelist() if name.startswith(f"{PLUGINS}/")]
            archive.extractall(data, [name for name in plugins if not (data / name).exists()])
            copy.chmod(0o600)
            copy.replace(data / DATABASE)
    except (BadZipFile, KeyError, zlib.error, sqlite3.DatabaseError) as error:
        raise Failed(f"{backup} is damaged, or is not a Showhands backup.") from error
    except OSError as error:
        raise Failed(f"Cannot restore {backup}: {error.strerror}.") from error
