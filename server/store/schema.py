"""Brings a database up to this release's tables.

A migration's file is named for its revision, and revisions count up. So a database is known to be current
without importing Alembic, which would slow every command.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from .database import Database
from .tables import metadata

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).parent / "migrations"


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision(connection: Connection) -> str | None:
    """None for an empty database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    stored: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return stored


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "metadata": metadata})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    from alembic import command

    if connection.dialect.name == "postgresql":
        # Nodes that start together take turns.
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('showhands'))"))
    command.upgrade(alembic_config(connection), "head")


def upgrade(database: Database) -> None:
    """Migrates in one transaction."""
    if database.engine.dialect.name == "sqlite":
        # SQLite alters a table by dropping and rebuilding it, and the drop would cascade to its children.
        with database.engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    try:
        database.write_now(migrate)
    finally:
        database.engine.dispose()
