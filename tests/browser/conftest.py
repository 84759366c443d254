import pytest
from driver import chromium, jupyter


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with jupyter() as running:
        yield running
