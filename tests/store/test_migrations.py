import os
import shutil
from contextlib import closing
from zipfile import ZipFile

import pytest
import typer
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData

from server.cli.installation import opened
from server.settings import Settings
from server.store import accounts, schema
from server.store.database import Database, sqlite_url
from server.store.tables import metadata

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{last}"


def upgrade():
    with op.batch_alter_table("users") as users:
        users.add_column(sa.Column("colour", sa.String()))
        # For this, SQLite drops the table and builds it again.
        users.alter_column("created_at", nullable=True)
    {then}
"""
only_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


@pytest.fixture
def installation(settings):
    with opened(settings) as database:
        database.write_now(accounts.issue, database.write_now(accounts.owner_id, 0), "api", 0)
    return settings


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        source = NEXT_RELEASE.format(last=schema.revisions()[-1], then=then)
        (folder / "versions" / "9999_colour.py").write_text(source, encoding="utf-8")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def dump(settings):
    """Every table's columns and rows, read without an upgrade."""

    def read(connection):
        found = MetaData()
        found.reflect(connection)
        return {
            name: (table.c.keys(), connection.execute(table.select()).all())
            for name, table in found.tables.items()
        }

    with closing(Database(settings.database_url or sqlite_url(settings.data))) as database:
        return database.write_now(read)


def test_the_migrations_make_exactly_the_tables(installation):
    def compare(connection):
        scripts = ScriptDirectory.from_config(schema.alembic_config(connection)).walk_revisions()
        assert [script.revision for script in scripts][::-1] == schema.revisions()
        return compare_metadata(MigrationContext.configure(connection), metadata)

    with opened(installation) as database:
        assert database.write_now(compare) == []
    assert not (installation.data / "backups").exists()


def test_other_users_cannot_read_the_database_in_a_directory_that_they_can(tmp_path):
    tmp_path.chmod(0o755)
    with opened(Settings(data=tmp_path)) as database:
        database.write_now(accounts.owner_id, 0)
        modes = [path.stat().st_mode & 0o777 for path in tmp_path.glob("showhands.sqlite3*")]
    assert os.name == "nt" or modes == [0o600] * 3


def test_an_upgrade_loses_no_rows(installation, next_release):
    next_release()
    with opened(installation) as database:
        assert database.write_now(schema.revision) == "9999"
        assert len(database.write_now(accounts.listed, database.write_now(accounts.owner_id, 0), 0)) == 1


@only_sqlite
def test_an_upgrade_first_takes_a_backup(installation, next_release, tmp_path):
    before = dump(installation)
    next_release()
    with opened(installation) as database:
        assert database.write_now(
            lambda connection: connection.exec_driver_sql("PRAGMA foreign_keys").scalar()
        )
    (backup,) = (installation.data / "backups").iterdir()
    with ZipFile(backup) as archive:
        archive.extractall(tmp_path / "saved")
    assert dump(Settings(data=tmp_path / "saved")) == before


def test_a_migration_that_fails_changes_nothing(installation, next_release):
    before = dump(installation)
    next_release(then="op.execute('DROP TABLE nothing_of_the_sort')")
    with pytest.raises(typer.Exit), opened(installation):
        pass
    assert dump(installation) == before


def test_a_newer_releases_database_is_refused_untouched(installation, next_release, monkeypatch, capsys):
    next_release()
    with opened(installation):
        pass
    monkeypatch.undo()
    before = dump(installation)
    with pytest.raises(typer.Exit), opened(installation):
        pass
    assert "newer Showhands" in capsys.readouterr().err
    assert dump(installation) == before


@only_sqlite
def test_a_file_that_is_no_database_is_named_and_kept(installation, capsys):
    (installation.data / "showhands.sqlite3").write_bytes(b"my notes" * 100)
    with pytest.raises(typer.Exit), opened(installation):
        pass
    assert "not a database" in capsys.readouterr().err
    assert (installation.data / "showhands.sqlite3").read_bytes() == b"my notes" * 100
