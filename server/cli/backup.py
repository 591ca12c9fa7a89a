"""The `backup` and `restore` commands."""

from pathlib import Path
from typing import Annotated

import typer

from .installation import DataOption, InUse, fail, locked, settings_from


def backup(
    target: Annotated[
        Path | None, typer.Argument(help="A new .zip file, or a folder.", show_default="this folder")
    ] = None,
    data: DataOption = None,
) -> None:
    """Save the database and the plug-ins as one zip. Safe during a lecture."""
    from ..store import backups

    settings = settings_from(data=data)
    if settings.database_url:
        fail("This installation's data is in PostgreSQL. Back it up with pg_dump.")
    target = target or Path()
    if target.is_dir() or not target.suffix:
        target /= backups.dated_name()
    try:
        backups.make(settings.data, target)
    except backups.Failed as error:
        fail(str(error))
    typer.echo(target)


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    data: DataOption = None,
) -> None:
    """Unpack a backup into a data directory that has no database yet."""
    from ..store import backups

    settings = settings_from(data=data)
    if settings.database_url:
        fail("A backup is restored to SQLite. Unset SHOWHANDS_DATABASE_URL, restore, then `showhands copy`.")
    try:
        with locked(settings):
            backups.restore(file, settings.data)
    except (InUse, backups.Failed) as error:
        fail(str(error))
    typer.echo(f"Restored into {settings.data}.")
