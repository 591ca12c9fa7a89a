"""Browsing the experiments, and trying them outside a lecture."""

import base64
import gzip
from dataclasses import asdict

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from regression_lab.exchange import Outcome

from ..kinds import Json
from ..kinds.slide import Slide
from ..quiz import writing
from ..quiz.model import Item, Quiz
from ..session.commands import Params, Seed
from .access import Lecturer, TheHub
from .guests import json_response
from .templates import page

router = APIRouter(tags=["experiments"])


class Trial(BaseModel):
    params: Params = {}
    seed: Seed = 0
    table: str | None = None
    """The hash of an uploaded table."""


def inline_figure(outcome: Outcome) -> dict[str, Json]:
    """The figure inside the reply, since no session stands behind it to give it an address."""
    svg = base64.b64encode(gzip.decompress(outcome.svg or b"")).decode()
    return {"url": f"data:image/svg+xml;base64,{svg}", "alt": outcome.alt, "caption": outcome.caption}


@router.get("/experiments", include_in_schema=False)
async def gallery(request: Request, _: Lecturer) -> Response:
    return page(request, "experiments.html")


@router.get("/api/experiments")
async def catalogue(hub: TheHub, _: Lecturer) -> Response:
    entries, problems = await hub.services.lab.catalogue()
    return json_response({"experiments": list(map(asdict, entries)), "problems": problems})


@router.post("/api/experiments/{name}/run")
async def run(hub: TheHub, _: Lecturer, name: str, trial: Trial) -> Response:
    item = Item(
        title="", spec=Slide(), experiment=name, params=trial.params, seed=trial.seed, data=trial.table
    )
    quiz = Quiz(title="", files={trial.table: trial.table} if trial.table else {})
    request = await hub.services.experiments.request(quiz, item, "reveal", "wide")
    outcome = await hub.services.lab.run(request, "desk")
    settings = item.model_dump(include={"experiment", "params", "seed"}, exclude_defaults=True)
    about = {
        "holds": outcome.holds,
        "effective": [control.name for control in outcome.controls],
        "settings": writing.settings_block(settings),
    }
    return json_response(inline_figure(outcome) | about)
