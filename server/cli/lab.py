"""`showhands lab`: the experiments, without the server."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from regression_lab.exchange import Control, LabError, Layout, Request

from .installation import DataOption, fail, settings_from

app = typer.Typer(help="List and run experiments without the server.", no_args_is_help=True)

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command("list")
def list_experiments(as_json: JsonOption = False, data: DataOption = None) -> None:
    """List the experiments and their parameters."""
    from regression_lab import runs

    with redirect_stdout(sys.stderr):  # A plug-in may print.
        entries, problems = runs.catalogue(settings_from(data=data).plugins)
    if as_json:
        typer.echo(json.dumps([asdict(entry) for entry in entries], indent=2))
    else:
        for entry in entries:
            typer.echo(f"{typer.style(entry.name, bold=True)}: {entry.title}")
            for control in entry.controls:
                typer.echo(
                    f"    {f'{control.name}={control.default}':<20} {control.label}: {_allowed(control)}"
                )
    for problem in problems.values():
        typer.echo(problem, err=True)


def _allowed(control: Control) -> str:
    if control.type == "number":
        return f"{control.steps[0]:g} to {control.steps[-1]:g}"
    return ", ".join(map(str, control.steps))


@app.command()
def run(
    name: Annotated[str, typer.Argument(help="An experiment from `showhands lab list`.")],
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter. Repeatable.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other data.")] = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FIG.svg", help="Save the figure.")
    ] = None,
    tall: Annotated[bool, typer.Option("--tall", help="Stack the panels, as on a phone.")] = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own points: x and y columns.")
    ] = None,
    as_json: JsonOption = False,
    data: DataOption = None,
) -> None:
    """Run one experiment, and say whether its claim holds."""
    from regression_lab import runs, tables

    if output and output.suffix.lower() != ".svg":
        fail(f"Figures are SVG, so the file's name must end in .svg, not “{output.name}”.")
    params = dict(map(_assignment, assignments or []))
    try:
        points = tables.read_points(csv.read_bytes()) if csv else None
        layout: Layout | None = None if output is None else "tall" if tall else "wide"
        with redirect_stdout(sys.stderr):
            request = Request(name, {**params}, seed, points, layout=layout)
            outcome = runs.run(request, settings_from(data=data).plugins)
        if output and outcome.svg:
            output.write_bytes(outcome.svg)
    except LabError as error:
        fail(str(error))
    except OSError as error:
        fail(f"Cannot open {error.filename}: {error.strerror}.")

    if as_json:
        claim = {"text": outcome.claim, "holds": outcome.holds}
        typer.echo(
            json.dumps({"params": outcome.params, "metrics": outcome.metrics, "claim": claim}, indent=2)
        )
        return
    typer.echo(" ".join([name, *(f"{key}={value}" for key, value in outcome.params.items())]))
    typer.echo(f"\n{outcome.caption}\n")
    for metric, value in outcome.metrics.items():
        typer.echo(f"    {metric:<26}{value:.4g}")
    verdict, colour = ("holds", "green") if outcome.holds else ("does not hold", "red")
    typer.echo(f"\nThe claim {typer.style(verdict, fg=colour, bold=True)}: {outcome.claim}")


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        fail(f"--set takes NAME=VALUE, such as k=20, not “{text}”.")
    return name.strip(), value
