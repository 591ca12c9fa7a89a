"""One code's session as it runs: keeps what each audience sees up to date with the database."""

import asyncio
import time
from collections.abc import Callable

from ..session import console, steps, views
from ..session.leaderboard import Standing
from ..session.state import Phase, Session
from ..session.tally import Tally
from ..store import sessions
from ..store.database import read_from
from . import counting
from .channel import Channel
from .chores import Chore, spawn
from .display import Display, draw_ahead
from .phones import Phones
from .services import Services
from .simulated import Simulated
from .workers import WorkerFailed

REFRESH_SECONDS = 0.2
"""Answers and joins reach the console and the projector at most this often."""
TALLY_WAIT_SECONDS = 0.05
"""A view waits this long for its results, and otherwise goes out without them and is sent again."""


def _vote(session: Session | None) -> tuple[int, float | None] | None:
    """Names the set of answers that a tally is of. Reopening a round makes it another."""
    round = session.current if session else None
    return (round.id, round.closed_at) if round else None


class Room:
    def __init__(self, code: str, services: Services, on_change: Callable[["Room"], None]) -> None:
        self.code, self.services, self._on_change = code, services, on_change
        self.session: Session | None = None
        self.used_at = time.monotonic()
        self.standings: dict[str, Standing] = {}
        self.phones = Phones(self)
        self.projector, self.console = Channel(), Channel()
        self.reloading = Chore(self.reload)
        self._simulated = Simulated(self)
        self.counts = counting.Counts()
        self._tally: Tally | None = None
        self._tally_problem: str | None = None
        self._display: Display | None = None
        self._counting = Chore(self._count)
        self._tallying = Chore(self._recount)
        self._ranking = Chore(self._rank)
        self._refresh: asyncio.TimerHandle | None = None
        self.phones.channel.publish(views.waiting_view(code))

    @property
    def channels(self) -> tuple[Channel, ...]:
        return self.phones.channel, self.projector, self.console

    async def reload(self) -> None:
        """Catches up with the database, whoever changed it."""
        while True:
            before = self.session
            session = await self.services.database.read(sessions.latest, self.code)
            # What was adopted meanwhile may be newer, and revisions only compare within one session.
            if self.session is before or (session and self.session and session.id == self.session.id):
                return await self.adopt(session)

    async def adopt(self, session: Session | None) -> None:
        old = self.session
        same = old and session and old.id == session.id
        if old is session or (old and session and same and session.revision <= old.revision):
            return
        self.session = session
        if not same:
            self.standings, self.counts = {}, counting.Counts()
            for name, channel in (("projector", self.projector), ("console", self.console)):
                # Screens belong to one session: they are told that it is over, and nothing of the next.
                channel.publish(views.waiting_view(self.code) | {"session": old and old.id})
                channel.dismiss()
                channel.url = f"{self.services.settings.prefix}/api/sessions/{session and session.id}/{name}"
        if _vote(session) != _vote(old):
            # A slow summary of the last vote must not hold up this one.
            self._tallying.cancel()
            self._tally = None
            if not (
                old and session and old.current and session.current and old.current.id == session.current.id
            ):
                self.counts = self.counts._replace(answered=0)
        self._follow_figures()
        self._on_change(self)
        if session and session.phase in (Phase.RESULTS, Phase.REVEALED) and self._tally is None:
            self._tallying.poke()
            await self._tallying.settled(TALLY_WAIT_SECONDS)
        self.publish()
        self.phones.follow(old, session)
        self._simulated.follow(session)
        self._ranking.poke()
        self.recount()
        if session and (coming := steps.upcoming(session)) is not None:
            # Rendering is cached, so the hall will not wait for the next item's maths and code.
            views.question(session, coming)

    def _follow_figures(self) -> None:
        session, display = self.session, self._display
        round = session.current if session else None
        if session and round and display and display.shows(session, round):
            display.follow(session, round)
            return
        if display:
            display.leave()
        self._display = None
        if session and round:
            self._display = Display(self.services, session, round, self.publish)
        elif session:
            spawn(draw_ahead(self.services.experiments, session))

    def publish(self) -> None:
        session, display = self.session, self._display
        if session is None:
            for channel in self.channels:
                channel.publish(views.waiting_view(self.code))
            return
        phones, hall = (display.phones, display.hall) if display else (views.Figures(), views.Figures())
        view = views.hall_view(session, self._tally, hall, self.standings)
        self.projector.publish(view)
        self.phones.channel.publish(
            view if phones is hall else views.hall_view(session, self._tally, phones, self.standings)
        )
        self.console.publish(view)
        self.console.publish(console.outline_view(session))
        self._publish_private()

    def _publish_private(self) -> None:
        if self.session is None:
            return
        # A node knows only its own sockets.
        online = None if self.services.settings.database_url else self.phones.online + self._simulated.present
        counts = {"type": "counts", **self.counts._asdict(), "online": online}
        self.projector.publish(counts)
        self.console.publish(counts)
        problems = [one for one in (self.services.trouble, self._tally_problem) if one]
        figure_problem = self._display.problem if self._display else None
        self.console.publish(console.console_view(self.session, self._tally, problems, figure_problem))

    def stirred(self) -> None:
        """Somebody came, went or answered."""
        if self._refresh is None:
            # Counting costs more in a larger hall, so there it is done less often.
            seconds = max(REFRESH_SECONDS, self.counts.joined / 10_000)
            self._refresh = asyncio.get_running_loop().call_later(seconds, self.recount)

    def recount(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        self._refresh = None
        self._counting.poke()
        if self.session and (self.session.phase is not Phase.OPEN or self.console.watched):
            self._tallying.poke()

    def count_again(self) -> None:
        """Other nodes take answers too, and never say so."""
        if self.session and self.session.phase is Phase.OPEN and self.console.watched:
            self._tallying.poke()
        self._counting.poke()

    async def _count(self) -> None:
        if session := self.session:
            try:
                counts = await self.services.database.read(counting.counts, session)
                if session is self.session:
                    self.counts = counts
            finally:
                self._publish_private()

    async def _recount(self) -> None:
        session = self.session
        if session is None or (round := session.current) is None or not session.item(round).spec.answerable:
            return
        try:
            tally, self._tally_problem = await self.services.tally(session, round), None
        except WorkerFailed as failure:
            tally, self._tally_problem = (
                None,
                f"The answers are saved, but could not be summarised. {failure}",
            )
        if _vote(session) == _vote(self.session):
            self._tally = tally
            self.publish()

    async def _rank(self) -> None:
        session, services = self.session, self.services
        standings = {}
        if session and session.options.leaderboard:
            standings = await services.counter.call(
                read_from, services.database.url, counting.standings, session
            )
        if session is self.session and standings != self.standings:
            self.standings = standings
            self.publish()
            self.phones.telling.poke()

    def close(self) -> None:
        for chore in (self.reloading, self._counting, self._tallying, self._ranking, self.phones.telling):
            chore.cancel()
        self._simulated.follow(None)
        if self._refresh:
            self._refresh.cancel()
        if self._display:
            self._display.close()
