import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
