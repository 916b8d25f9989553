import pytest

from tests.solvers import InThisProcess


@pytest.fixture(scope="session")
def solver():
    return InThisProcess()
