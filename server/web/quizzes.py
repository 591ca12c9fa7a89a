"""Uploading quizzes."""

import time

from fastapi import APIRouter, UploadFile

from ..quiz import limits, reading
from ..store import quizzes
from .access import Lecturer, TheHub

router = APIRouter(tags=["quizzes"])


@router.post("/api/quizzes", max_body_size=limits.MAX_FILE_BYTES + 65_536)
async def upload(hub: TheHub, lecturer: Lecturer, file: UploadFile) -> dict[str, str]:
    read = await hub.services.desk.call(reading.read, file.filename or "quiz", await file.read())
    return {"id": await hub.database.write(quizzes.add, lecturer.id, read, time.time())}
