"""From an item of a session to its experiment's figures."""

import time
from collections.abc import Hashable
from dataclasses import asdict, replace
from urllib.parse import urlencode

import orjson
from cachetools import LRUCache

from regression_lab.exchange import LabError, Layout, Outcome, Points, Request, Stage, Value
from regression_lab.tables import read_points

from ..kinds.plane import Plane
from ..quiz.model import CLASS_DATA, Item, Quiz
from ..session.state import Round, Session
from ..session.views import View
from ..store import answers, files
from ..store.database import Database
from .channel import digest
from .lab import Lab, Lane


def shows_data(item: Item) -> bool:
    """Whether the open item has a figure of its data. Kinds answered on axes draw their own."""
    return bool(item.experiment) and item.data != CLASS_DATA and not item.spec.needs_outcome


class Experiments:
    def __init__(self, database: Database, lab: Lab, prefix: str) -> None:
        self._database, self.lab, self._prefix = database, lab, prefix
        self._points: LRUCache[Hashable, Points] = LRUCache(64)

    async def request(self, quiz: Quiz, item: Item, stage: Stage, layout: Layout | None) -> Request:
        """The run that an item asks for, without the class's data. Raises LabError."""
        if not item.experiment:
            raise LabError("This item has no experiment.")
        data = None
        if item.data and item.data != CLASS_DATA:
            if (hash := quiz.files.get(item.data)) is None:
                raise LabError(f"The quiz has no table called “{item.data}”. Upload it with the quiz.")
            if (data := self._points.get(hash)) is None:
                data = self._points[hash] = await self._database.read(
                    lambda connection: read_points(files.get(connection, hash))
                )
        return Request(item.experiment, item.params, item.seed, data, stage, layout)

    async def reveal(
        self, session: Session, round: Round, params: dict[str, Value], seed: int | None, layout: Layout
    ) -> Request:
        """The reveal's run at these settings of its controls."""
        item = session.item(round)
        request = await self.request(session.quiz, item, "reveal", layout)
        if item.data == CLASS_DATA:
            # On the axes that the students tapped, so that each finds their point again.
            window = item.spec.axes if isinstance(item.spec, Plane) else None
            request = replace(request, data=await self._class_points(session, round), window=window)
        return replace(request, params=item.params | params, seed=item.seed if seed is None else seed)

    async def _class_points(self, session: Session, round: Round) -> Points:
        # A self-paced round keeps taking answers while its reveal is shown.
        key = (round.id, session.revision, round.closed_at or time.time() // 10)
        if (points := self._points.get(key)) is None:
            given = await self._database.read(answers.in_round, round.id)
            points = self._points[key] = session.item(round).spec.as_data([answer.value for answer in given])
        return points

    async def prepared(self, quiz: Quiz, item: Item) -> Item:
        """The item with what its kind needs from its experiment. If that fails, it stays ungraded."""
        if not (item.spec.needs_outcome and item.experiment) or item.data == CLASS_DATA:
            return item
        try:
            outcome = await self.lab.run(await self.request(quiz, item, "reveal", None), "hall")
        except LabError:
            return item
        return item.model_copy(update={"spec": item.spec.given(outcome)})

    def _urls(self, session: Session, index: int, name: str, query: dict[str, object]) -> View:
        path = f"{self._prefix}/api/lectures/{session.id}/items/{index}/{name}.svg"
        return {
            "url": f"{path}?{urlencode(query)}".rstrip("?"),
            "wide": f"{path}?{urlencode(query | {'layout': 'wide'})}",
        }

    def data_view(self, session: Session, index: int, alt: str = "The question's data.") -> View:
        return self._urls(session, index, "data", {}) | {"alt": alt}

    async def figure_view(
        self,
        session: Session,
        round: Round,
        params: dict[str, Value],
        seed: int | None,
        layout: Layout,
        lane: Lane,
    ) -> tuple[View, Outcome]:
        """Makes the reveal's figure in one layout. Its view has the addresses of both."""
        item = session.item(round)
        request = await self.reveal(session, round, params, seed, layout)
        outcome = await self.lab.run(request, lane)
        defaults = {control.name: control.default for control in outcome.controls} | item.params
        query: dict[str, object] = {
            "params": orjson.dumps(params, option=orjson.OPT_SORT_KEYS).decode(),
            "seed": request.seed,
            # The address changes with the content, so that a browser may cache it.
            "v": digest(orjson.dumps([request.name, item.params, request.data, outcome.alt])),
        }
        view = self._urls(session, round.item, "figure", query) | {
            "alt": outcome.alt,
            "caption": outcome.caption,
            "controls": [asdict(control) for control in outcome.controls],
            "params": outcome.params,
            "seed": request.seed,
            "changed": request.seed != item.seed
            or any(defaults.get(name) != params[name] for name in params),
            "holds": outcome.holds,
            "gives_key": item.spec.needs_outcome and item.spec.graded,
            "given_data": request.data is not None,
        }
        return view, outcome
