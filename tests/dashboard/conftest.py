import pytest

from paraph.samples import DEMO_NAMES, demo_set
from tests.dashboard.visits import visit


@pytest.fixture(scope="session")
def demo():
    return demo_set(DEMO_NAMES[0])


@pytest.fixture
def app():
    return visit()
