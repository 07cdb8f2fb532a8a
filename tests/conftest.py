import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("paraph", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("paraph")


@pytest.fixture(scope="session")
def corpora():
    if "PARAPH_CORPORA" not in os.environ:
        pytest.skip("PARAPH_CORPORA is not set")
    return Path(os.environ["PARAPH_CORPORA"])
