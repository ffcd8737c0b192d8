import pytest

from tests.support.service import Service


@pytest.fixture(scope="session")
def api():
    return Service()
