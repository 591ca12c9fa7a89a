"""The `showhands` command. Each command imports what it needs when it runs, so that all start quickly."""

import io
import sys
from typing import Annotated

import typer

from . import backup, check, convert, copy, lab, rehearse, serve, signin

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(signin.token)
app.command()(signin.password)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(rehearse.rehearse)
app.command()(copy.copy)
app.command()(check.check)
app.command("import")(convert.import_bank)
app.command()(convert.export)
app.add_typer(lab.app, name="lab")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"showhands {version('showhands')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Polls and quizzes for lectures. Without a command, it serves."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a pipe or a file a code page that has no Greek letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["serve", *arguments]
    app(arguments, prog_name="showhands")
