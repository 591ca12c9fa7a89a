"""Commands that let the owner in."""

import time
from typing import Annotated, Literal

import typer

from .installation import DataOption, InUse, fail, opened, settings_from
from .running import owner_client, reply


def token(
    data: DataOption = None,
    metrics: Annotated[bool, typer.Option("--metrics", help="One that can only read /metrics.")] = False,
) -> None:
    """Print a new API token of the owner."""
    settings = settings_from(data=data)
    kind: Literal["api", "metrics"] = "metrics" if metrics else "api"
    label = "showhands token --metrics" if metrics else "showhands token"
    if server := owner_client(settings.data):
        typer.echo(reply(server.post("/api/account/tokens", json={"label": label, "kind": kind}))["token"])
        return
    from ..store import accounts

    try:
        with opened(settings) as database:
            owner = database.write_now(accounts.owner_id, time.time())
            typer.echo(database.write_now(accounts.issue, owner, kind, time.time(), label=label))
    except InUse as error:
        fail(f"{error} It does not answer yet: try again in a moment.")


def password(data: DataOption = None) -> None:
    """Print a link with which the owner sets a new password."""
    settings = settings_from(data=data)
    if server := owner_client(settings.data):
        typer.echo("Open this link to set a new password. It works once, within a day.", err=True)
        typer.echo(reply(server.post(f"/api/users/{reply(server.get('/api/account'))['id']}/link"))["url"])
        return
    from ..store import accounts, users
    from ..web.addresses import signin_url

    if not settings.data.is_dir():
        fail(f"There is no installation in {settings.data}. Give the server's --data.")
    try:
        with opened(settings) as database:
            owner = database.write_now(accounts.owner_id, time.time())
            secret = database.write_now(users.password_link, owner, time.time())
    except InUse as error:
        fail(f"{error} It does not answer yet: try again in a moment.")
    typer.echo("Start the server, then open this link. It works once, within a day.", err=True)
    typer.echo(f"{signin_url(settings)}#{secret}")
