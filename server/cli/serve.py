"""The `serve` command."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from .installation import DataOption, InUse, fail, opened, settings_from


def serve(
    data: DataOption = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="all")] = None,
    port: Annotated[int | None, typer.Option(help="0 picks a free one.", show_default="8000")] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address that students use, behind a proxy or tunnel."),
    ] = None,
    quizzes: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of quiz files to follow as they change.")
    ] = None,
) -> None:
    """Serve, and print the join address and a sign-in link."""
    # Loading makes many objects and little garbage. The app switches the collector on again.
    gc.disable()
    from .listener import listen

    settings = settings_from(data=data, host=host, port=port, public_url=public_url, quizzes=quizzes)
    try:
        with opened(settings) as database:
            listen(settings, database)
    except InUse as error:
        fail(f"{error} Stop it first, or give another --data.")
