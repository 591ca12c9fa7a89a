"""The live suite runs on both databases."""

import pytest


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def sort(request):
    return request.param


@pytest.fixture(scope="session")
def server(shared_server, sort):
    return shared_server(sort)
