"""The baseline: a polling server as a tutorial would write it, and as durable as ours.

uvicorn's defaults, `await send_json` in a loop, and one SQLModel commit per join and per answer.
"""

import json
import secrets
import sys

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from sqlalchemy import event
from sqlmodel import Field, Session, SQLModel, create_engine


class Participant(SQLModel, table=True):
    token: str = Field(primary_key=True)


class Answer(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    round: int
    token: str
    value: str


app = FastAPI()
phones = []
state = {"type": "state", "phase": "lobby", "round": None, "item": None}
engine = create_engine(f"sqlite:///{sys.argv[1]}")


@event.listens_for(engine, "connect")
def durable(connection, _):
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


def save(row):
    with Session(engine) as session:
        session.add(row)
        session.commit()


@app.post("/api/join")
async def join(body: dict):
    token = secrets.token_urlsafe(16)
    save(Participant(token=token))
    return {"token": token}


@app.post("/commands")
async def command(body: dict):
    item = {"index": body["item"], "kind": "choice", "title": "Which one?", "options": ["A", "B", "C", "D"]}
    state.update(phase="open", round=body["item"] + 1, item=item)
    for phone in phones:
        await phone.send_json(state)


@app.websocket("/ws/{code}")
async def socket(phone: WebSocket, code: str):
    await phone.accept()
    phones.append(phone)
    await phone.send_json(state)
    try:
        while True:
            message = await phone.receive_json()
            token = phone.headers["authorization"]
            save(Answer(round=message["round"], token=token, value=json.dumps(message["value"])))
            await phone.send_json({"type": "saved", "round": message["round"], "n": message["n"]})
    except WebSocketDisconnect:
        phones.remove(phone)


if __name__ == "__main__":
    SQLModel.metadata.create_all(engine)
    uvicorn.run(app, port=int(sys.argv[2]))
