"""A course's revealed material as one HTML file that needs no server and holds nothing of any student."""

import asyncio
import gzip
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from cachetools import TTLCache
from fastapi import Request, Response
from sqlalchemy import Connection

from regression_lab.exchange import LabError, Stage

from ..live.experiments import shows_data
from ..live.hub import Hub
from ..quiz.model import CLASS_DATA
from ..quiz.render import plain
from ..session import views
from ..session.revision import Traits, material
from ..session.state import Phase, Round, Session
from ..store import figures, files, revision, sessions
from . import offline
from .access import hub_of
from .filters import render
from .static import zipped_response

STYLES = ("base", "phone", "prose", "item", "inputs", "plane", "figure", "study")
_made: TTLCache[Hashable, asyncio.Task[bytes]] = TTLCache(8, ttl=600)


Pictures = dict[tuple[int, Stage], figures.Kept]
"""By round."""


async def download(request: Request, course_id: str, code: str, stake: Traits) -> Response:
    """A whole class may ask at once, so the file is made once for each state of the course."""
    hub = hub_of(request)
    lectures = await hub.database.read(revision.past, course_id)
    key = (code, tuple(lectures), frozenset(stake))
    task = _made.get(key)
    if task is None or (task.done() and (task.cancelled() or task.exception())):
        ids = [lecture.id for lecture in reversed(lectures)]
        task = _made[key] = asyncio.create_task(_make(hub, code, ids, stake))
    response = zipped_response(request, await asyncio.shield(task), "text/html", "no-store")
    response.headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(code)}-revision.html"
    return response


async def _make(hub: Hub, code: str, ids: list[str], stake: Traits) -> bytes:
    pictures: Pictures = {}
    for id in ids:
        session = await hub.session(id)
        kept = await hub.database.read(figures.of_session, id)
        for round in material(session, stake):
            # An experiment that no longer runs costs its figure, not the file.
            with suppress(LabError):
                await _draw(hub, session, round, kept.get(round.id), pictures)
    return await hub.services.read_apart(_packed, code, ids, stake, pictures)


async def _draw(hub: Hub, session: Session, round: Round, kept: figures.Kept | None, into: Pictures) -> None:
    item = session.item(round)
    # A figure fitted to the class's points shows students' answers.
    if not item.experiment or item.data == CLASS_DATA:
        return
    stages: list[Stage] = ["question"] if shows_data(item) and item.spec.answerable else []
    if kept and not round.params and round.seed is None:
        into[round.id, "reveal"] = kept
    else:
        stages.append("reveal")
    for stage in stages:
        asked = await hub.services.experiments.request(session.quiz, item, stage, "wide")
        wide = await hub.services.lab.run(asked, "desk")
        tall = await hub.services.lab.run(replace(asked, layout="tall"), "desk")
        caption = wide.caption if stage == "reveal" else ""
        into[round.id, stage] = figures.Kept(wide.alt, caption, wide.svg or b"", tall.svg or b"")


def _entry(session: Session, round: Round, pictures: Pictures) -> views.View:
    def shown(stage: Stage) -> views.View | None:
        if (picture := pictures.get((round.id, stage))) is None:
            return None
        urls = {"url": offline.figure_url(picture.tall), "wide": offline.figure_url(picture.wide)}
        return urls | {"alt": picture.alt, "caption": picture.caption}

    item = session.item(round)
    view = views.item_view(
        session, round, Phase.REVEALED, None, views.Figures(shown("question"), shown("reveal"))
    )
    return {
        "index": round.item,
        "title": plain(item.title),
        "answerable": item.spec.answerable,
        "view": view | {"number": 1, "has_figure": "figure" in view},
    }


def _packed(connection: Connection, code: str, ids: list[str], stake: Traits, pictures: Pictures) -> bytes:
    lectures, kinds = [], set()
    for id in ids:
        session = sessions.load(connection, id)
        rounds = material(session, stake)
        kinds |= {spec.name for round in rounds if (spec := session.item(round).spec).answerable}
        contents = files.several(connection, session.quiz.files.values())
        items = offline.with_images([_entry(session, round, pictures) for round in rounds], contents)
        if items:
            lectures.append(
                {"title": plain(session.quiz.title), "started_at": session.started_at, "items": items}
            )
    page = offline.pack(
        f"Revision: {code}",
        render("revision-file.html", code=code, lectures=lectures),
        styles=STYLES,
        script="pages/revision-file.js",
        lazy=[f"inputs/{kind}.js" for kind in sorted(kinds)],
    )
    return gzip.compress(page.encode(), 6, mtime=0)
