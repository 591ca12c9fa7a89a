"""Where quizzes come from: the bundled ones, and each lecturer's own."""

from ..live.hub import Hub
from ..quiz import reading
from ..quiz.model import Quiz
from ..settings import ROOT
from ..store import files, quizzes
from ..store.accounts import Holder

BUNDLED = {path.stem: path for path in sorted((ROOT / "quizzes").glob("*.md"))}


async def find_quiz(hub: Hub, lecturer: Holder, id: str) -> Quiz:
    """A bundled quiz's id is its file's name. Raises Missing."""
    if path := BUNDLED.get(id):
        read = await hub.services.desk.call(reading.read, path.name, path.read_bytes(), path.parent)
        await hub.database.write(files.add, read.contents)
        return read.quiz
    return await hub.database.read(quizzes.get, lecturer.id, id)
