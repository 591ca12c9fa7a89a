"""Where quizzes come from: each lecturer's own, the bundled ones, and the owner's folder of quiz files."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..live.hub import Hub
from ..live.workers import Busy, WorkerFailed
from ..quiz.folder import Followed, follow, is_current, quiz_files
from ..quiz.model import Quiz
from ..session.commands import Invalid
from ..settings import ROOT
from ..store import files, quizzes
from ..store.accounts import DAY, Holder
from ..store.database import Unavailable
from ..store.quizzes import Stored

BUNDLED = {path.stem: path for path in sorted((ROOT / "quizzes").glob("*.md"))}
"""A bundled quiz's id is its file's name."""
IN_FOLDER = "file-"
FIRST_SWEEP = 600

_followed: dict[Path, Followed] = {}


async def _in_folder(hub: Hub, lecturer: Holder) -> dict[str, Path]:
    """The folder holds keys, so only the installation's owner sees it."""
    folder = hub.services.settings.quizzes
    if folder is None or not lecturer.is_owner:
        return {}
    return {IN_FOLDER + id: path for id, path in (await asyncio.to_thread(quiz_files, folder)).items()}


async def _current(hub: Hub, path: Path) -> Followed:
    """A file is read again whenever it is asked for after a change, so nothing has to watch it."""
    last = _followed.get(path)
    if last is None or not await asyncio.to_thread(is_current, last):
        last = _followed[path] = await hub.services.desk.call(follow, path)
    return last


def _origin(hub: Hub, id: str, path: Path) -> str:
    folder = hub.services.settings.quizzes
    return (
        "comes with Showhands"
        if id in BUNDLED or not folder
        else f"follows {path.relative_to(folder).as_posix()}"
    )


async def find_stored(hub: Hub, lecturer: Holder, id: str) -> Stored:
    """Raises Missing, or Invalid for a file with mistakes."""
    path = (await _in_folder(hub, lecturer) if id.startswith(IN_FOLDER) else BUNDLED).get(id)
    if path is None:
        return await hub.database.read(quizzes.get, lecturer.id, id)
    followed = await _current(hub, path)
    if followed.problem:
        raise Invalid(followed.problem)
    stored = await hub.database.read(files.in_use, followed.contents)
    if lacking := {hash: data for hash, data in followed.contents.items() if hash not in stored}:
        await hub.database.write(files.add, lacking)
    return Stored(followed.changed_ms, followed.content, _origin(hub, id, path))


async def find_quiz(hub: Hub, lecturer: Holder, id: str) -> Quiz:
    return await asyncio.to_thread(Quiz.model_validate_json, (await find_stored(hub, lecturer, id)).content)


async def list_quizzes(hub: Hub, lecturer: Holder) -> dict[str, list[Any]]:
    listed = [row | {"origin": None} for row in await hub.database.read(quizzes.listed, lecturer.id)]
    problems = []
    for id, path in (await _in_folder(hub, lecturer) | BUNDLED).items():
        followed = await _current(hub, path)
        if followed.problem:
            problems.append(followed.problem)
        elif followed.item_count:
            problems += followed.doubts
            about = {
                "title": followed.title,
                "item_count": followed.item_count,
                "origin": _origin(hub, id, path),
            }
            listed.append({"id": id, "updated_at": followed.changed_ms / 1000, **about})
    return {"quizzes": listed, "problems": problems}


async def free_unused_files(hub: Hub) -> None:
    """Deletes the images and pages that nothing has used for a long time, once a day."""
    await asyncio.sleep(FIRST_SWEEP)
    while True:
        with suppress(Unavailable, Busy, WorkerFailed):
            unused, now = await hub.services.read_apart(files.unreferenced), time.time()
            # One at a time, so that no answer waits long for the writer.
            for hash in await hub.database.write(files.mark_unused, unused, now):
                await hub.database.write(files.free, hash, now)
        await asyncio.sleep(DAY)
