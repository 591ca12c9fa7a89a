"""What only the lecturer sees."""

from ..quiz import render
from . import steps
from .commands import Open
from .state import Session
from .tally import Tally, advice
from .views import View, solution

_LABELS = {"close": "Close voting", "results": "Show votes", "reveal": "Reveal", "end": "End session"}


def _primary(session: Session) -> View | None:
    step = steps.natural(session)
    if isinstance(step, Open):
        noun = "question" if session.quiz.items[step.item].spec.answerable else "slide"
        label = f"Next {noun}" if session.trail else f"Open first {noun}"
        return {"type": step.type, "item": step.item, "label": label}
    return {"type": step.type, "label": _LABELS[step.type]} if step else None


def outline_view(session: Session) -> View:
    """The `outline` message: every item, and how far it got."""
    phases = {round.item: round.phase for round in session.rounds}
    return {
        "type": "outline",
        "items": [
            {
                "title": render.plain(item.title),
                "kind": item.spec.name,
                "label": item.spec.label,
                "phase": phases.get(index),
                "dropped": index in session.dropped,
            }
            for index, item in enumerate(session.quiz.items)
        ],
    }


def console_view(
    session: Session, tally: Tally | None, problems: list[str], figure_problem: str | None
) -> View:
    """The `console` message."""
    view: View = {
        "type": "console",
        "version": session.version,
        "primary": _primary(session),
        "options": session.options.model_dump(),
        "problems": problems,
        # Apart, because it can give the key away on a mirrored screen.
        "figure_problem": figure_problem,
        "round": None,
    }
    if round := session.current:
        item = session.item(round)
        view |= solution(session, round.item) | {
            "round": round.id,
            "scored": round.scored,
            "notes": render.block(item.notes, session.quiz.files),
            "all_texts": round.all_texts,
            "texts": round.texts,
            "results": tally and tally.private,
            "marks": tally and tally.marks,
            "advice": tally and advice(tally.marks, round, session.options),
        }
    return view
