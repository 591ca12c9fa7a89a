"""A course's report and gradebooks. These run in a worker process, given the database's URL."""

from contextlib import suppress
from typing import get_args

import orjson

from ..analytics import gradebook
from ..analytics.claims import register
from ..analytics.course import course_report
from ..analytics.digest import Digest, digest
from ..analytics.gradebook import Columns, Layout, Measure
from ..analytics.roster import RosterError, read_roster_file
from ..analytics.spreadsheets import as_csv
from ..session.commands import Forbidden, Invalid
from ..store import records, terms
from ..store.database import read_from
from ..store.sessions import Missing
from ..store.terms import Terms
from .filters import render


def _load(url: str, id: str) -> tuple[Terms, list[Digest]]:
    """One short transaction per session, since a deletion's checkpoint makes the writer wait for readers."""
    course, digests = read_from(url, terms.load, id), []
    for session in course.sessions:
        with suppress(Missing):
            digests.append(digest(*read_from(url, records.load_columns, session)))
    return course, digests


def report_json(url: str, id: str) -> bytes:
    course, digests = _load(url, id)
    found = register(digests, course.roster, course.decisions)
    phones = {
        "disputed": [
            {"student": account.student.key, "claims": [claim.id for claim in account.claims]}
            for account in found.accounts
            if account.disputed
        ],
        "unmatched": [{"claim": claim.id, "typed": claim.typed} for claim in found.unmatched],
    }
    settings = {
        "code": course.code,
        "ask": course.ask,
        "revision": course.revision,
        "roster": len(course.roster),
    }
    return orjson.dumps(settings | vars(course_report(digests)) | phones)


def report_page(url: str, id: str) -> str:
    course, digests = _load(url, id)
    found = register(digests, course.roster, course.decisions)
    measures = get_args(Measure)
    standings = [
        (
            account,
            len(account.attended),
            *(gradebook.earned(account, digests, measure) for measure in measures),
        )
        for account in found.accounts
    ]
    return render(
        "reports/course.html",
        here=f"courses/{id}",
        terms=course,
        report=course_report(digests),
        register=found,
        standings=standings,
        possible={measure: sum(gradebook.possible(d, measure) for d in digests) for measure in measures},
    )


def gradebook_csv(
    url: str, id: str, layout: Layout, measure: Measure, by: Columns, out_of: float | None
) -> bytes:
    course, digests = _load(url, id)
    if not any(gradebook.possible(session, measure) for session in digests):
        raise Forbidden(f"No named session of this course has points for {measure} yet.")
    accounts = register(digests, course.roster, course.decisions).accounts
    return as_csv(gradebook.gradebook(accounts, digests, layout, measure, by, out_of))


def roster_rows(data: bytes) -> list[dict[str, str]]:
    try:
        return [vars(student) for student in read_roster_file(data)]
    except RosterError as error:
        raise Invalid(str(error)) from None
