import pytest

import paraph
from paraph.samples import DEMO_NAMES, demo_set


@pytest.fixture(scope="session")
def demo():
    return demo_set(DEMO_NAMES[0])


@pytest.fixture(scope="session")
def result(demo):
    return paraph.enroll([each.open() for each in demo.references]).verify(demo.imitations[0].open())
