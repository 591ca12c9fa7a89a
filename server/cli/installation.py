"""Opening an installation: its settings, its data directory and its database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from ..settings import Settings
    from ..store.database import Database

T = TypeVar("T")
DataOption = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="The data directory.", show_default="your user's data folder"),
]


class InUse(Exception):
    """Another process, most likely the server, has this data directory."""


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def validated(model: Callable[..., T], **options: Any) -> T:
    """A model of the options that were given. A mistake ends the command."""
    from pydantic import ValidationError

    try:
        return model(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        fail(
            "\n".join(
                f"{one['loc'][0]}: {one['msg'].removeprefix('Value error, ')}" for one in error.errors()
            )
        )


def settings_from(**options: Any) -> "Settings":
    """Options that were given win over SHOWHANDS_* variables."""
    from ..settings import Settings

    return validated(Settings, **options)


@contextmanager
def locked(settings: "Settings") -> Iterator[None]:
    """The data directory, made if need be, for this process alone. Raises InUse."""
    from filelock import FileLock, Timeout

    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(settings.data / "lock").acquire(timeout=0)
    except Timeout as error:
        raise InUse(f"Another Showhands is already using {settings.data}.") from error
    except OSError as error:
        fail(f"Cannot use {settings.data} as the data directory: {error.strerror}.")
    with lock:
        yield


def _bring_up_to_date(settings: "Settings", database: "Database") -> None:
    from ..store import backups, schema

    stored, known = database.write_now(schema.revision), schema.revisions()
    if stored == known[-1]:
        return
    if stored and stored not in known:
        fail("This database was written by a newer Showhands. Upgrade Showhands. Nothing was changed.")
    if stored and database.engine.dialect.name == "sqlite":
        target = settings.data / "backups" / backups.dated_name("before-upgrade")
        try:
            backups.make(settings.data, target)
        except backups.Failed as error:
            fail(f"{error} The database is not upgraded without one.")
        typer.echo(f"Upgrading the database. It was first saved as {target}.", err=True)
    schema.upgrade(database)


@contextmanager
def opened(settings: "Settings") -> Iterator["Database"]:
    """The database, migrated, for this process alone to write. Raises InUse."""
    from sqlalchemy.exc import DatabaseError

    from ..store.backups import DATABASE
    from ..store.database import Database, Unavailable, sqlite_url

    with locked(settings):
        if settings.database_url and not (find_spec("psycopg") and find_spec("redis")):
            fail('PostgreSQL needs the cluster extra: pip install ".[cluster]"')
        if settings.bus_url and not settings.database_url:
            fail("A bus is for several nodes, which need SHOWHANDS_DATABASE_URL too.")
        if not (settings.database_url or (file := settings.data / DATABASE).exists()):
            # The directory may be one that others can read. SQLite gives its logs the same mode.
            file.touch(0o600)
        database = Database(settings.database_url or sqlite_url(settings.data))
        try:
            _bring_up_to_date(settings, database)
            yield database
        except Unavailable as error:
            fail(f"The database is not working: {error}.")
        except DatabaseError as error:
            fail(f"The database cannot be used: {error.orig}. `showhands restore` brings back a backup.")
        finally:
            database.close()
