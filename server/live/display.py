"""The figures of the round on screen: made ahead of the reveal, and again whenever a control moves."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from operator import attrgetter

from regression_lab.exchange import LabError, Layout, Outcome, Stage, Value

from ..quiz.model import CLASS_DATA
from ..session import steps
from ..session.state import Phase, Round, Session
from ..session.views import Figures, View
from ..store import figures
from .chores import Chore, spawn
from .experiments import Experiments, shows_data
from .services import Services
from .workers import Busy

SETTLE_SECONDS = 0.15
"""How long the controls must rest before phones get the figure: a drag would flood the hall's Wi-Fi."""
IDLE_SECONDS = 1
"""How long a figure must rest before the lecturer's likely next ones are made."""
_LAYOUTS: tuple[Layout, ...] = ("wide", "tall")
_RUN = attrgetter("experiment", "params", "seed", "data")


class Display:
    def __init__(
        self, services: Services, session: Session, round: Round, changed: Callable[[], None]
    ) -> None:
        self._services, self._experiments, self._changed = services, services.experiments, changed
        self._session, self.round = session, round
        self.item = session.item(round)
        self.hall = self.phones = Figures(
            self._experiments.data_view(session, round.item) if shows_data(self.item) else None
        )
        self.problem: str | None = None
        self._kept: View | None = None
        self._moved = asyncio.Event()
        self._drawing = Chore(self._draw)
        self._ahead: asyncio.Task[None] | None = None
        self._guessing: asyncio.Task[None] | None = None
        self._drawing.poke()

    def shows(self, session: Session, round: Round) -> bool:
        """Whether this is still the same round with the same experiment."""
        return round.id == self.round.id and _RUN(session.item(round)) == _RUN(self.item)

    def follow(self, session: Session, round: Round) -> None:
        if (round.params, round.seed) != (self.round.params, self.round.seed):
            self._moved.set()
        if self.item.data == CLASS_DATA and round.phase is Phase.OPEN:
            self.hall = self.phones = Figures()
        self._session, self.round = session, round
        if self._guessing:
            self._guessing.cancel()
            self._guessing = None
        self._drawing.poke()

    def leave(self) -> None:
        """The lecturer has moved on, perhaps before the figure was even drawn."""
        if self.round.phase is Phase.REVEALED and self.item.experiment and self._drawing.busy:
            spawn(keep_figures(self._services, self._session, [self.round]))
        self.close()

    def close(self) -> None:
        self._drawing.cancel()
        for task in filter(None, (self._ahead, self._guessing)):
            task.cancel()

    async def _draw(self) -> None:
        if self.item.experiment and not (self.item.data == CLASS_DATA and self.round.phase is Phase.OPEN):
            try:
                await self._draw_data()
                await self._draw_reveal()
            except (LabError, Busy) as error:
                self.problem = f"This item's figure failed. {error}"
                self.hall = self.phones = replace(self.hall, error=str(error))
                self._changed()
        self._ahead = self._ahead or spawn(draw_ahead(self._experiments, self._session))

    async def _draw_data(self) -> None:
        if not self.hall.data or self.hall.reveal:
            return
        try:
            for layout in _LAYOUTS:
                request = await self._experiments.request(self._session.quiz, self.item, "question", layout)
                outcome = await self._experiments.lab.run(request, "hall")
        except LabError:
            self.hall = replace(self.hall, data=None)
            raise
        data = self._experiments.data_view(self._session, self.round.item, outcome.alt)
        self.hall = self.phones = replace(self.hall, data=data)
        self._changed()

    async def _draw_reveal(self) -> None:
        session, round = self._session, self.round
        dragging = self._moved.is_set()
        self._moved.clear()
        at_settings = (session, round, round.params, round.seed)
        view, wide = await self._experiments.figure_view(*at_settings, "wide", "hall")
        if self.item.spec.needs_outcome:
            # The projector shows this layout, beside the class's answers.
            await self._experiments.figure_view(*at_settings, "tall", "hall")
        self.hall = Figures(self.hall.data, view)
        self.problem = None
        if not wide.holds and not view["changed"] and self.item.data != CLASS_DATA:
            self.problem = f"With this item's settings, the figure does not bear out its claim: {wide.claim}"
        self._changed()
        if dragging:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._moved.wait(), SETTLE_SECONDS)
        if self._moved.is_set():
            return
        await self._experiments.figure_view(*at_settings, "tall", "hall")
        self.phones = self.hall
        self._changed()
        if round.phase is Phase.REVEALED and view != self._kept:
            await keep_figures(self._services, session, [round])
            self._kept = view
        if self.round is round and not self._guessing:
            self._guessing = spawn(self._guess(wide, view["seed"]))

    async def _guess(self, shown: Outcome, seed: int) -> None:
        """Makes the likely next figures one at a time, so that a real one waits for one at most."""
        session, round, item, lab = self._session, self.round, self.item, self._experiments.lab
        voting = item.spec.answerable and round.phase is Phase.OPEN
        # A plug-in may hang at some setting, and a lecturer's table may be slow to fit.
        if voting or item.data or lab.is_plugin(item.experiment or ""):
            return
        await asyncio.sleep(IDLE_SECONDS)
        for move in likely_moves(shown, seed):
            with suppress(LabError, Busy):
                await lab.run(await self._experiments.reveal(session, round, *move, "wide"), "hall")


def likely_moves(shown: Outcome, seed: int) -> Iterator[tuple[dict[str, Value], int]]:
    """What the console sends for "New data", and for each step of the first slider, the nearest first."""

    def as_sent(value: Value) -> Value:
        return int(value) if isinstance(value, float) and value.is_integer() else value

    on_steps = [control for control in shown.controls if shown.params[control.name] in control.steps]
    standing = {control.name: as_sent(shown.params[control.name]) for control in on_steps}
    yield standing, seed + 1
    if slider := next((control for control in on_steps if control.type == "number"), None):
        here = slider.steps.index(standing[slider.name])
        for _, step in sorted(enumerate(slider.steps), key=lambda pair: abs(pair[0] - here)):
            yield standing | {slider.name: as_sent(step)}, seed


async def keep_figures(services: Services, session: Session, rounds: Sequence[Round]) -> None:
    """Stores these revealed rounds' figures for the report."""
    for round in rounds:
        with suppress(LabError):
            at_settings = (session, round, round.params, round.seed)
            view, wide = await services.experiments.figure_view(*at_settings, "wide", "desk")
            _, tall = await services.experiments.figure_view(*at_settings, "tall", "desk")
            # It will stand beside the key, which it may no longer bear out.
            caveat = "The settings were changed from the question's. " if view["changed"] else ""
            kept = figures.Kept(wide.alt, caveat + wide.caption, wide.svg or b"", tall.svg or b"")
            await services.database.write(figures.keep, round.id, kept)


async def draw_ahead(experiments: Experiments, session: Session) -> None:
    """Makes the figures of the next item that has any. In the lobby this also starts the worker."""
    first = steps.upcoming(session)
    coming = () if first is None or session.ended_at else session.quiz.items[first : session.planned]
    item = next((item for item in coming if item.experiment and item.data != CLASS_DATA), None)
    if item is None:
        return
    stages: tuple[Stage, ...] = ("question", "reveal") if shows_data(item) else ("reveal",)
    # A failure is reported when that item opens.
    with suppress(LabError, Busy):
        for stage, layout in product(stages, _LAYOUTS):
            await experiments.lab.run(await experiments.request(session.quiz, item, stage, layout), "hall")
