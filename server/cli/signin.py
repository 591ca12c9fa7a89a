"""Commands that let the owner in."""

import time

import typer

from .installation import DataOption, opened, settings_from


def token(data: DataOption = None) -> None:
    """Print a new API token of the owner."""
    from ..store import accounts

    with opened(settings_from(data=data)) as database:
        owner = database.write_now(accounts.owner_id, time.time())
        typer.echo(database.write_now(accounts.issue, owner, "api", time.time()))
