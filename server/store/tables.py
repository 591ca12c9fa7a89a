"""The tables. Times are seconds since the epoch; tallies and marks are derived, never stored."""

import secrets
from typing import Any

from sqlalchemy import JSON, BigInteger, Double, ForeignKeyConstraint
from sqlmodel import Field, SQLModel

metadata = SQLModel.metadata
metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def new_id() -> str:
    """Unguessable, and never reused on any node."""
    return secrets.token_hex(10)


def new_number() -> int:
    """The same for ids that are numbers. JavaScript holds it exactly."""
    return secrets.randbits(52) + 1


def _belongs_to(column: str, **options: Any) -> Any:
    return Field(foreign_key=column, ondelete="CASCADE", **options)


def _time(**options: Any) -> Any:
    return Field(sa_type=Double, **options)


class Installation(SQLModel, table=True):
    __tablename__ = "installation"
    name: str = Field(primary_key=True)
    value: str


class User(SQLModel, table=True):
    __tablename__ = "users"
    id: str = Field(primary_key=True)
    name: str = Field(unique=True)
    password_hash: str | None = None
    is_owner: bool = False
    disabled: bool = False
    created_at: float = _time()


class Credential(SQLModel, table=True):
    """A sign-in, an API token or a link. Only the secret's hash is kept."""

    __tablename__ = "credentials"
    id: str = Field(primary_key=True)
    hash: str = Field(unique=True)
    user_id: str = _belongs_to("users.id", index=True)
    kind: str
    label: str = ""
    session_id: str | None = _belongs_to("sessions.id", default=None, index=True)
    created_at: float = _time()
    expires_at: float | None = _time(default=None)


class Course(SQLModel, table=True):
    __tablename__ = "courses"
    id: str = Field(primary_key=True)
    code: str = Field(unique=True)
    owner_id: str = Field(foreign_key="users.id", index=True)
    ask: str | None = None
    """ "name" or "number" if its sessions are named."""
    revision: bool = True
    """Whether the course page lists the revealed material of past lectures."""
    roster: list[Any] = Field(default_factory=list, sa_type=JSON)
    claims: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    created_at: float = _time()


class Assistant(SQLModel, table=True):
    __tablename__ = "assistants"
    course_id: str = _belongs_to("courses.id", primary_key=True)
    user_id: str = _belongs_to("users.id", primary_key=True)


class Quiz(SQLModel, table=True):
    __tablename__ = "quizzes"
    id: str = Field(primary_key=True)
    owner_id: str = Field(foreign_key="users.id", index=True)
    title: str
    item_count: int
    revision: int = 0
    updated_at: float = _time()
    content: str


class File(SQLModel, table=True):
    """An image or a table of a quiz, by its SHA-256."""

    __tablename__ = "files"
    hash: str = Field(primary_key=True)
    data: bytes


class UnusedFile(SQLModel, table=True):
    """A file that no quiz or session refers to, and that will be deleted if it stays so."""

    __tablename__ = "unused_files"
    hash: str = Field(primary_key=True)
    since: float = Field(sa_type=Double)


class Session(SQLModel, table=True):
    __tablename__ = "sessions"
    id: str = Field(primary_key=True)
    code: str = Field(index=True)
    live_code: str | None = Field(unique=True)
    """The code until the session ends, so that a code has one live session at most."""
    owner_id: str = Field(foreign_key="users.id", index=True)
    course_id: str | None = _belongs_to("courses.id", index=True)
    title: str
    started_at: float = _time()
    ended_at: float | None = _time()
    due_at: float | None = _time(index=True)
    """When a timer or a deadline next changes the session."""
    version: int
    revision: int
    planned: int
    named: bool
    overlay: str | None
    options: dict[str, Any] = Field(sa_type=JSON)
    pacing: dict[str, Any] | None = Field(sa_type=JSON)
    rehearsal: dict[str, Any] | None = Field(sa_type=JSON)
    trail: list[int] = Field(sa_type=JSON)
    dropped: list[int] = Field(sa_type=JSON)
    quiz: str


class Round(SQLModel, table=True):
    __tablename__ = "rounds"
    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    session_id: str = _belongs_to("sessions.id", index=True)
    position: int
    item: int
    number: int
    phase: str
    opened_at: float = _time()
    closed_at: float | None = _time()
    revealed_at: float | None = _time()
    deadline: float | None = _time()
    scored: bool
    params: dict[str, Any] = Field(sa_type=JSON)
    seed: int | None
    all_texts: bool
    texts: dict[str, bool] = Field(sa_type=JSON)


class Participant(SQLModel, table=True):
    __tablename__ = "participants"
    __table_args__ = ({"sqlite_with_rowid": False},)
    session_id: str = _belongs_to("sessions.id", primary_key=True)
    id: str = Field(primary_key=True)
    joined_at: float = _time()
    removed: bool = False


class Name(SQLModel, table=True):
    """What a student typed when a course asked who they are."""

    __tablename__ = "names"
    course_id: str = _belongs_to("courses.id", primary_key=True)
    participant: str = Field(primary_key=True)
    name: str
    given_at: float = _time()


class FormerName(SQLModel, table=True):
    """The name under which a phone took part in a session, if it has given another since."""

    __tablename__ = "former_names"
    __table_args__ = (
        ForeignKeyConstraint(
            ["session_id", "participant"], ["participants.session_id", "participants.id"], ondelete="CASCADE"
        ),
    )
    session_id: str = Field(primary_key=True)
    participant: str = Field(primary_key=True)
    name: str


class Answer(SQLModel, table=True):
    __tablename__ = "answers"
    __table_args__ = ({"sqlite_with_rowid": False},)
    round_id: int = _belongs_to("rounds.id", primary_key=True, sa_type=BigInteger)
    participant: str = Field(primary_key=True)
    n: int = Field(sa_type=BigInteger)
    value: str
    """JSON."""
    at: float = _time()
    confidence: int | None = None
    final: bool = False


class Figure(SQLModel, table=True):
    """A reveal's figure as it was last shown. The SVGs are gzipped."""

    __tablename__ = "figures"
    round_id: int = _belongs_to("rounds.id", primary_key=True, sa_type=BigInteger)
    alt: str
    caption: str
    wide: bytes
    tall: bytes


class Question(SQLModel, table=True):
    __tablename__ = "questions"
    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    session_id: str = _belongs_to("sessions.id", index=True)
    author: str
    text: str
    status: str
    let_through: bool = False
    """Kept apart from the status, since a question may be answered without ever being shown."""
    silenced: bool = False
    """Its author was silenced over it."""
    at: float = _time()


class Upvote(SQLModel, table=True):
    __tablename__ = "upvotes"
    question_id: int = _belongs_to("questions.id", primary_key=True, sa_type=BigInteger)
    author: str = Field(primary_key=True)


class Signal(SQLModel, table=True):
    __tablename__ = "signals"
    session_id: str = _belongs_to("sessions.id", primary_key=True)
    author: str = Field(primary_key=True)
    at: float = _time(primary_key=True)
    pace: str


# Queries use SQLAlchemy Core: the ORM doubles the cost of a batch of answers.
installation = metadata.tables["installation"]
users = metadata.tables["users"]
credentials = metadata.tables["credentials"]
courses = metadata.tables["courses"]
assistants = metadata.tables["assistants"]
quizzes = metadata.tables["quizzes"]
files = metadata.tables["files"]
unused_files = metadata.tables["unused_files"]
sessions = metadata.tables["sessions"]
rounds = metadata.tables["rounds"]
participants = metadata.tables["participants"]
names = metadata.tables["names"]
former_names = metadata.tables["former_names"]
answers = metadata.tables["answers"]
figures = metadata.tables["figures"]
questions = metadata.tables["questions"]
upvotes = metadata.tables["upvotes"]
signals = metadata.tables["signals"]
