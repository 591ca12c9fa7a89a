"""The store suite runs on both databases."""

import pytest

from server.cli.installation import opened
from server.settings import Settings


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path, database_env):
    """Of an installation that has never been opened."""
    url = database_env(request.param).get("SHOWHANDS_DATABASE_URL")
    return Settings(data=tmp_path / "data", database_url=url)


@pytest.fixture
def database(settings):
    with opened(settings) as database:
        yield database
