"""The `showhands` command. Each command imports what it needs when it runs, so that all start quickly."""

import sys

import typer

from . import backup, check, convert, copy, lab, rehearse, serve, signin

app = typer.Typer(
    help="Polls and quizzes for lectures. Without a command, it serves.",
    add_completion=False,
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


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    app(arguments, prog_name="showhands")
