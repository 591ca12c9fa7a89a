"""A course's report, its settings, its roster and gradebook, and deleting its data."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response, UploadFile
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from regression_lab.tables import encoding_doubt

from ..analytics.gradebook import MOST_POINTS, Columns, Layout, Measure
from ..quiz.formats.archive import is_zip
from ..store import erasure, terms
from . import course_files
from .access import Lecturer, TheHub
from .reports import CSV, JSON, erased, made_apart, page_made_apart

MOST_ROSTER_BYTES = 10 * 1024 * 1024

router = APIRouter(tags=["courses"])


async def _code(hub: TheHub, lecturer: Lecturer, course_id: str) -> str:
    return (await hub.database.read(terms.find, lecturer.id, course_id)).code


CourseCode = Annotated[str, Depends(_code)]
"""The session id of the course in the path, if the caller may see that course."""
Short = Annotated[str, StringConstraints(max_length=1000)]
# A form sends an empty field as an empty string.
OutOf = Annotated[
    Annotated[float, Field(gt=0, le=MOST_POINTS)] | None,
    BeforeValidator(lambda typed: typed or None),
    Query(),
]


class Changes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ask: Literal["name", "number"] | None = None
    revision: bool = True


class Whose(BaseModel):
    model_config = ConfigDict(extra="forbid")

    participants: Annotated[list[Short], Field(max_length=1000)] = []
    student: Short | None = None
    """The key of a row of the roster."""


@router.get("/courses/{course_id}", include_in_schema=False)
async def course_page(request: Request, hub: TheHub, course_id: str, code: CourseCode) -> Response:
    make = partial(course_files.report_page, hub.database.url, course_id)
    return await page_made_apart(request, make, code, "course", ["report"])


@router.get("/api/courses/{course_id}/report")
async def course_report(request: Request, hub: TheHub, course_id: str, _: CourseCode) -> Response:
    return await made_apart(request, partial(course_files.report_json, hub.database.url, course_id), JSON)


@router.patch("/api/courses/{course_id}")
async def change(hub: TheHub, course_id: str, _: CourseCode, changes: Changes) -> dict[str, object]:
    made = changes.model_dump(exclude_unset=True)
    await hub.database.write(terms.change, course_id, made)
    return made


@router.put("/api/courses/{course_id}/roster", max_body_size=MOST_ROSTER_BYTES)
async def set_roster(hub: TheHub, course_id: str, _: CourseCode, file: UploadFile) -> dict[str, Any]:
    data = await file.read()
    roster = await hub.services.desk.call(course_files.roster_rows, data)
    await hub.database.write(terms.change, course_id, {"roster": roster})
    await hub.database.scrub()
    warning = None if is_zip(data) else await hub.services.desk.call(encoding_doubt, data)
    return {"students": len(roster), "warning": warning}


@router.delete("/api/courses/{course_id}/roster")
async def remove_roster(hub: TheHub, course_id: str, _: CourseCode) -> dict[str, int]:
    await hub.database.write(terms.change, course_id, {"roster": []})
    await hub.database.scrub()
    return {"students": 0}


@router.post("/api/courses/{course_id}/claims")
async def decide(
    hub: TheHub, course_id: str, _: CourseCode, decisions: dict[Short, Short | None]
) -> dict[str, int]:
    await hub.database.write(terms.decide, course_id, decisions)
    return {"decided": len(decisions)}


@router.get("/api/courses/{course_id}/gradebook.csv", response_class=Response)
async def gradebook(
    request: Request,
    hub: TheHub,
    course_id: str,
    code: CourseCode,
    layout: Layout,
    measure: Measure = "participation",
    by: Columns = "total",
    out_of: OutOf = None,
) -> Response:
    make = partial(course_files.gradebook_csv, hub.database.url, course_id, layout, measure, by, out_of)
    return await made_apart(request, make, CSV, f"{code}-{measure}-{layout}.csv")


@router.post("/api/courses/{course_id}/erase")
async def erase(hub: TheHub, lecturer: Lecturer, course_id: str, whose: Whose) -> Whose:
    codes = await hub.database.write(
        erasure.student, lecturer.id, course_id, whose.participants, whose.student
    )
    await erased(hub, codes)
    for room in filter(None, map(hub.rooms.get, codes)):
        for participant in whose.participants:
            room.phones.reseat(participant)
    return whose


@router.delete("/api/courses/{course_id}")
async def delete_course(hub: TheHub, lecturer: Lecturer, course_id: str) -> dict[str, str]:
    await erased(hub, await hub.database.write(erasure.course, lecturer.id, course_id))
    return {"deleted": course_id}
