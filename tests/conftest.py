import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.running import Server
from tests.services import PostgreSQL

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI nothing may be skipped. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def shared():
    folder = os.environ.get("SHOWHANDS_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("Set SHOWHANDS_TEST_DATA to a folder with the public samples/ and oracles/.")
    return Path(folder)


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="session")
def database_env(request):
    """Gives the settings of a new, empty database of the named sort."""

    def settings(sort):
        if sort == "sqlite":
            return {}
        return {"SHOWHANDS_DATABASE_URL": request.getfixturevalue("postgresql").new_database()}

    return settings


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, database_env):
    started = {}

    def on(sort):
        if sort not in started:
            started[sort] = Server(tmp_path_factory.mktemp("server") / "data", env=database_env(sort))
        return started[sort]

    yield on
    for running in started.values():
        running.stop()
    for running in started.values():
        assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def server(shared_server):
    """One server for all tests that leave it running. Give each session its own id, or none."""
    return shared_server(os.environ.get("SHOWHANDS_TEST_DATABASE", "sqlite"))


@pytest.fixture
def own_server(tmp_path):
    """Starts servers that a test may kill or configure."""
    started = []

    def start(*arguments, data=None, **options):
        started.append(Server(data or tmp_path / f"data{len(started)}", *arguments, **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()
