"""Connections. All writing goes through one of them, on one thread, and is durable when it returns."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from pydantic_core import PydanticSerializationError
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DataError, InterfaceError, InternalError, OperationalError

from ..session.commands import Invalid

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]

READERS = 3
SCRUB_ATTEMPTS = 300
log = logging.getLogger(__name__)


class Unavailable(Exception):
    """The database failed, as on a full disk. Nothing of the transaction was kept."""


def sqlite_url(data: Path) -> str:
    return URL.create("sqlite", database=str(data / "showhands.sqlite3")).render_as_string()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that offers ON CONFLICT."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _engine(url: str, *, writer: bool) -> Engine:
    # Parameters hold students' text, which must not reach a log through an exception.
    options = {"pool_size": 1 if writer else READERS, "max_overflow": 0, "hide_parameters": True}
    return (_sqlite if url.startswith("sqlite") else _postgresql)(url, writer, options)


def _postgresql(url: str, writer: bool, options: dict[str, Any]) -> Engine:
    return create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        isolation_level="READ COMMITTED" if writer else "REPEATABLE READ",
        pool_pre_ping=True,
        # A database or a node that vanishes must not hold this node's queue, or another's locks, for long.
        connect_args={
            "connect_timeout": 5,
            "tcp_user_timeout": 15_000,
            "options": "-c synchronous_commit=on -c idle_in_transaction_session_timeout="
            + ("15s" if writer else "0"),
        },
        **options,
    )


def _sqlite(url: str, writer: bool, options: dict[str, Any]) -> Engine:
    engine = create_engine(url, **options)
    pragmas = (
        ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
        if writer
        else ("query_only=ON",)
    )

    @event.listens_for(engine, "connect")
    def configure(driver: Any, _: object) -> None:
        # Left to itself, the driver begins no transaction before a SELECT or a CREATE.
        driver.isolation_level = None
        for pragma in pragmas:
            driver.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writer else "BEGIN")

    return engine


def _transact(engine: Engine, query: Callable[[Connection], T]) -> T:
    try:
        with engine.begin() as connection:
            return query(connection)
    except (OperationalError, InterfaceError, InternalError) as error:
        log.warning("The database failed: %s", error.orig)
        raise Unavailable(str(error.orig).partition("\n")[0]) from error
    except (DataError, OverflowError, UnicodeEncodeError, PydanticSerializationError) as error:
        raise Invalid("This holds a character or a number that cannot be stored.") from error


_reader = cache(partial(_engine, writer=False))


def read_from(url: str, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a query on one snapshot. Worker processes call this too."""
    return _transact(_reader(url), lambda connection: query(connection, *args, **kwargs))


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.engine = _engine(url, writer=True)
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(READERS, "reader")

    def write_now(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For commands, which have no event loop to keep free."""
        return _transact(self.engine, lambda connection: query(connection, *args, **kwargs))

    def write(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Runs a query in one transaction. Writes commit in the order in which they were asked for."""
        work = partial(self.write_now, query, *args, **kwargs)
        return asyncio.get_running_loop().run_in_executor(self._writer, work)

    def read(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        work = partial(read_from, self.url, query, *args, **kwargs)
        return asyncio.get_running_loop().run_in_executor(self._readers, work)

    async def scrub(self) -> None:
        """After a deletion, empties SQLite's log, which still holds the deleted rows."""

        def emptied() -> bool:
            with self.engine.connect() as connection:
                cursor = connection.connection.cursor()
                # Waiting here for a reader, such as a backup, would hold up every answer.
                cursor.execute("PRAGMA busy_timeout=0")
                try:
                    cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                    return not cursor.fetchall()[0][0]
                finally:
                    cursor.execute("PRAGMA busy_timeout=5000")

        for _ in range(SCRUB_ATTEMPTS if self.engine.dialect.name == "sqlite" else 0):
            if await asyncio.get_running_loop().run_in_executor(self._writer, emptied):
                return
            await asyncio.sleep(0.1)

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        _reader(self.url).dispose()
        self.engine.dispose()
