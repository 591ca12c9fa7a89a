"""docs/commands.md names every command, option and setting, and nothing else."""

import re

from typer.main import get_command

from server.cli import app
from server.settings import Settings
from tests.running import CHECKOUT

MANUAL = (CHECKOUT / "docs" / "commands.md").read_text(encoding="utf-8")


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def test_every_command_is_listed_with_its_options():
    rows = re.findall(r"^\| `showhands ([a-z-]+(?: [a-z-]+)?)( [^`]*)?`", MANUAL, re.MULTILINE)
    listed = {name: set(re.findall(r"(?<!\w)--[\w-]+", usage)) for name, usage in rows}
    assert listed == {
        name: {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
        for name, command in commands(get_command(app))
    }


def test_every_setting_is_listed():
    listed = set(re.findall(r"^\| `SHOWHANDS_(\w+)`", MANUAL, re.MULTILINE))
    assert listed == {name.upper() for name in Settings.model_fields}
