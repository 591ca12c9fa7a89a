"""`showhands check`: finds a quiz's mistakes, and tests its experiments' claims, before the lecture does."""

import json
import re
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .installation import DataOption, fail, settings_from

if TYPE_CHECKING:
    from ..quiz.model import Item, Reading, Remark

MOST_SEEDS = 10_000


@dataclass
class Verdict:
    errors: list["Remark"] = field(default_factory=list)
    claims: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each item whose experiment ran: with how many seeds its claim held, and of how many."""


def check(
    file: Annotated[Path, typer.Argument(help="A quiz file, or a question bank in any supported format.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the items as JSON.")] = False,
    seeds: Annotated[
        str | None,
        typer.Option(metavar="A-B", help="Also count how often each claim holds over these seeds."),
    ] = None,
    data: DataOption = None,
) -> None:
    """Read a quiz and test its experiments' claims. Exits with 1 on an error."""
    from ..quiz.model import QuizError
    from ..quiz.reading import read_file

    seed_range = _seed_range(seeds) if seeds is not None else None
    try:
        reading = read_file(file)
    except QuizError as error:
        fail(str(error))

    verdict = _judge(reading, seed_range, settings_from(data=data).plugins)
    printed = json.dumps(_as_json(reading, verdict), indent=2) if as_json else _as_text(reading, verdict)
    # On Windows, redirected output is in a code page that lacks most of Unicode.
    typer.echo(printed.encode(sys.stdout.encoding, "replace"))
    warnings = [remark for remark in reading.warnings if remark not in verdict.errors]
    for label, remarks in (("skipped: ", reading.skipped), ("warning: ", warnings), ("", verdict.errors)):
        for remark in remarks:
            typer.echo(
                f"{', '.join(filter(None, (str(file), remark.where)))}: {label}{remark.reason}", err=True
            )
    if verdict.errors:
        raise typer.Exit(1)


def _seed_range(text: str) -> range:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9}))?\s*", text)
    seeds = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise typer.BadParameter(
            f"Give the first and last of at most {MOST_SEEDS:,} seeds, such as 0-39.", param_hint="--seeds"
        )
    return seeds


def _judge(reading: "Reading", seeds: Sequence[int] | None, plugins: Path | None) -> Verdict:
    from rich.console import Console
    from rich.progress import Progress

    from regression_lab.exchange import LabError

    from ..quiz import experiments, review, source
    from ..quiz.model import Remark

    verdict, quiz, runnable = Verdict(), reading.quiz, []
    for index, item in enumerate(quiz.items):
        points = experiments.own_points(item, quiz.files, reading.contents)
        found = experiments.findings(item, points, plugins)
        if experiments.can_be_checked(item, points) and all(part == experiments.CLAIM for part, _ in found):
            verdict.claims[index] = (int(not found), 1)
            runnable.append((index, item, points))
        if reading.format == source.FORMAT:
            found += [*review.missing_files(item, quiz.files), *review.gaps(item)]
        verdict.errors += [Remark(reading.place(index, part), why) for part, why in found]
    if seeds is None or not runnable:
        return verdict

    with Progress(console=Console(file=sys.stderr)) as progress:
        task = progress.add_task("Testing claims", total=len(runnable) * len(seeds))
        for index, item, points in runnable:
            held = 0
            for seed in seeds:
                try:
                    held += experiments.holds(item, points, seed, plugins)
                except LabError as error:
                    verdict.errors.append(Remark(reading.place(index, "experiment"), f"Seed {seed}: {error}"))
                progress.advance(task)
            verdict.claims[index] = (held, len(seeds))
    return verdict


def _as_json(reading: "Reading", verdict: Verdict) -> dict[str, Any]:
    return {
        "title": reading.quiz.title,
        "format": reading.format,
        "items": [_item_as_json(item, verdict.claims.get(at)) for at, item in enumerate(reading.quiz.items)],
        "skipped": list(map(asdict, reading.skipped)),
        "warnings": list(map(asdict, reading.warnings)),
        "errors": list(map(asdict, verdict.errors)),
    }


def _item_as_json(item: "Item", claim: tuple[int, int] | None) -> dict[str, Any]:
    from ..kinds.choice import Choice

    fields = item.model_dump(mode="json")
    spec = fields.pop("spec") | ({"correct": item.spec.right} if isinstance(item.spec, Choice) else {})
    return {**spec, **fields, "claim": claim and {"held": claim[0], "of": claim[1]}}


def _as_text(reading: "Reading", verdict: Verdict) -> str:
    from ..quiz.render import plain

    items, skipped = reading.quiz.items, len(reading.skipped)
    lines = [plain(reading.quiz.title)]
    for index, item in enumerate(items):
        line = f"{index + 1:>4}  {item.spec.name:<7} {plain(item.title or item.prompt)[:60]:<60}"
        if claim := verdict.claims.get(index):
            line += f"  {item.experiment}: claim held {claim[0]} of {claim[1]}"
        lines.append(line.rstrip())
    found = f"{len(items) + skipped} found, {len(items)} read, {skipped} skipped"
    return "\n".join([*lines, f"{found}, {len(verdict.errors)} error{'s' * (len(verdict.errors) != 1)}."])
