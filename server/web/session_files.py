"""A session's report in each of its forms. These run in a worker process, given the database's URL."""

from random import Random

import orjson

from ..analytics.items import ItemReport, can_accept
from ..analytics.report import Report, session_report
from ..analytics.spreadsheets import as_csv, as_xlsx
from ..analytics.tidy import answers_table, voice_table, workbook_tables
from ..kinds import KINDS, Json, Kind
from ..session import views
from ..session.state import Session
from ..store import figures, files, records
from ..store.database import read_from
from . import offline
from .filters import compile_ahead, render

STYLES = ("prose", "charts", "results", "figure", "report")


def warm() -> None:
    """Imports and compiles what a report needs, which takes ten times as long as the report."""
    for kind in KINDS.values():
        if kind.slow_summary:
            spec, random = kind.examples().spec, Random(0)
            spec.summarise([spec.simulate(random, right=False) for _ in range(30)])
    compile_ahead("reports/")


def report_json(url: str, id: str) -> bytes:
    return orjson.dumps(session_report(read_from(url, records.load, id)))


def answers_csv(url: str, id: str) -> bytes:
    return as_csv(answers_table(read_from(url, records.load, id)))


def questions_csv(url: str, id: str) -> bytes:
    return as_csv(voice_table(read_from(url, records.load, id)))


def workbook(url: str, id: str) -> bytes:
    record = read_from(url, records.load, id)
    return as_xlsx(workbook_tables(record, session_report(record)))


def session_json(url: str, id: str) -> bytes:
    """Everything, with answers as they are stored. As in `voice_table`, a question's time may be withheld."""
    record = read_from(url, records.load, id)
    session = record.session
    round_fields = ("id", "item", "number", "opened_at", "closed_at", "revealed_at", "scored")
    answer_fields = ("round", "participant", "value", "at", "confidence")
    untimed = {"at": None} if session.named else {}
    return orjson.dumps(
        {
            "quiz": session.quiz.model_dump(mode="json"),
            "rounds": [{name: getattr(round, name) for name in round_fields} for round in session.rounds],
            "participants": [participant._asdict() for participant in record.participants],
            "answers": [{name: getattr(answer, name) for name in answer_fields} for answer in record.answers],
            "questions": [question._asdict() | untimed for question in record.questions],
            "signals": [signal._asdict() for signal in record.signals],
            "report": session_report(record),
        }
    )


def report_page(url: str, id: str) -> str:
    return _body(url, id, packed=False)[0]


def report_file(url: str, id: str) -> bytes:
    body, report = _body(url, id, packed=True)
    return offline.pack(
        f"Report: {report.title}",
        f'<main class="page">{body}</main>',
        styles=("base", "dashboard", *STYLES),
        script="reports/distributions.js",
        lazy={f"charts/{item.kind}.js" for item in report.items if item.asked},
    ).encode()


def _body(url: str, id: str, *, packed: bool) -> tuple[str, Report]:
    record = read_from(url, records.load, id)
    session, report = record.session, session_report(record)
    kept = read_from(url, figures.of_session, id)
    contents = read_from(url, files.several, session.quiz.files.values()) if packed else {}
    shown, drawn = {}, {}
    for entry, item in zip(report.items, session.quiz.items, strict=True):
        rounds = session.rounds_of(entry.index)
        if not item.spec.answerable and not any(round.id in kept for round in rounds):
            continue
        question = offline.with_images(views.question(session, entry.index), contents)
        shown[entry.index] = {
            "heading": question["title"] or "Untitled",
            "prompt": question.pop("prompt"),
            "slide": not item.spec.answerable,
            "keyable": type(item.spec).accepting is not Kind.accepting,
            "figures": [
                {
                    "url": offline.figure_url(figure.wide)
                    if packed
                    else f"api/sessions/{id}/figures/{round.id}.svg",
                    "alt": figure.alt,
                    "caption": figure.caption,
                }
                for round in rounds
                if (figure := kept.get(round.id))
            ],
        }
        if entry.asked:
            key = offline.with_images(views.solution(session, entry.index)["key"], contents)
            drawn[str(entry.index)] = {"item": question, "key": key, **_charted(session, entry)}
    here = "" if packed else f"sessions/{id}/report"
    context = {"report": report, "session": session, "shown": shown, "drawn": drawn, "here": here}
    return render("reports/session.html", offline=packed, **context), report


def _charted(session: Session, entry: ItemReport) -> dict[str, Json]:
    spec = session.quiz.items[entry.index].spec
    return {
        "summaries": [entry.summary, *(vote.summary for vote in entry.revotes)],
        "extensible": spec.graded and can_accept(spec, spec.simulate(Random(0), right=False), also=True),
    }
