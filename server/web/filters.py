"""Templates as a worker process renders them, with the ways in which reports write numbers."""

from datetime import datetime

import orjson
from jinja2 import Environment, FileSystemLoader

from ..analytics import statistics
from ..analytics.findings import percent
from ..quiz.render import plain
from ..settings import ROOT


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _decimal(number: float | None) -> str:
    return "–" if number is None else f"{round(number, 2) + 0.0:.2f}".replace("-", "−")


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} h"


_environment = Environment(
    loader=FileSystemLoader(ROOT / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.do"],
)
_environment.filters.update(
    counted=_counted,
    decimal=_decimal,
    duration=_duration,
    moment=lambda at: datetime.fromtimestamp(at).astimezone().isoformat(timespec="seconds"),
    percent=percent,
    plain=plain,
    points=lambda points: f"{round(points, 2):g}",
)
_environment.globals.update(
    ENOUGH_FOR_SHARE=statistics.ENOUGH_FOR_SHARE, ENOUGH_FOR_CORRELATION=statistics.ENOUGH_FOR_CORRELATION
)
_environment.policies["json.dumps_function"] = lambda value, **_: orjson.dumps(value).decode()


def render(template: str, /, **context: object) -> str:
    return _environment.get_template(template).render(context)


def compile_ahead(folder: str) -> None:
    for name in _environment.list_templates(filter_func=lambda name: name.startswith(folder)):
        _environment.get_template(name)
