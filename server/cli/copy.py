"""The `copy` command."""

import typer

from .installation import DataOption, InUse, fail, opened, settings_from


def copy(data: DataOption = None) -> None:
    """Copy a SQLite installation into the empty database at SHOWHANDS_DATABASE_URL, and check it."""
    from ..session.commands import Forbidden
    from ..store import copying, schema
    from ..store.database import Database, read_from

    settings = settings_from(data=data)
    if settings.database_url is None:
        fail("Set SHOWHANDS_DATABASE_URL to the PostgreSQL database to copy into.")
    if not (settings.data / "showhands.sqlite3").is_file():
        fail(f"There is no SQLite installation in {settings.data}.")
    try:
        with opened(settings.model_copy(update={"database_url": None, "bus_url": None})) as source:
            target = Database(settings.database_url)
            schema.upgrade(target)
            counts = read_from(source.url, lambda connection: target.write_now(copying.copy, connection))
    except InUse as error:
        fail(f"{error} Stop it first, so that nothing changes during the copy.")
    except Forbidden as error:
        fail(str(error))
    typer.echo("Copied and checked: " + ", ".join(f"{n:,} {table}" for table, n in counts.items() if n) + ".")
