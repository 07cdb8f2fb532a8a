import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import paraph
from paraph.classification.decision import strength_of
from paraph.model import SHIPPED
from paraph.samples.writers import random_writer
from paraph.strokes.circumstances import CIRCUMSTANCES
from paraph.strokes.comparison import MEASURES
from paraph.strokes.fusion import PARTS, Measured, calibration_of, parts_of, weighed
from tests.pictures import tilted

FIT, WRITER = calibration_of(SHIPPED), random_writer(3)
logs = arrays(float, (2, len(MEASURES)), elements=st.floats(-5, 0))
about = arrays(float, len(CIRCUMSTANCES), elements=st.floats(0, 1.5))
cases = st.builds(Measured, logs, logs, about, st.integers(1, 50).map(lambda count: np.full((1, 1), count, float)))


@pytest.fixture(scope="module")
def references():
    return [WRITER.genuine(i) for i in range(5)]


@given(cases)
def test_the_parts_add_up_and_the_circumstances_never_point_to_an_imitator(case):
    found = weighed(FIT, case)
    *parts, allowance = (part[2] for part in parts_of(found))
    assert sum(parts) + allowance == pytest.approx(found.score)
    assert len(parts) == len(PARTS) and allowance >= 0


@given(cases, st.integers(0, 2 * len(MEASURES) - 1))
def test_a_larger_difference_never_speaks_for_the_signer(case, which):
    worse = case._replace(figures=case.figures + np.eye(case.figures.size)[which].reshape(2, -1))
    assert weighed(FIT, worse).score <= weighed(FIT, case).score + 1e-9


@pytest.mark.parametrize("count", [*range(1, 12), 50])
def test_each_verdict_can_be_reached_and_needs_moderate_support(count):
    band, cap = FIT.band(count), FIT.cap(count)
    assert cap[0] <= band[0] <= -1
    assert 1 <= band[1] <= cap[1]


def test_another_reference_never_lowers_the_cap():
    assert (np.diff(np.abs([FIT.cap(count) for count in range(1, 51)]), axis=0) >= 0).all()


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_shares_of_the_places_add_up_to_the_score(references, count):
    signer = paraph.enroll(references[:count])
    for result in map(signer.verify, (WRITER.genuine(9), WRITER.imitation(0))):
        assert result.departures.shares.sum() == pytest.approx(result.score, abs=1e-6)
        assert result.departures.shares.min() < 0 < result.departures.shares.max()


@pytest.mark.parametrize("side", [-1, 1])
def test_the_evidence_against_lies_where_the_writing_was_changed(references, side):
    pixels = WRITER.genuine(9).copy()
    third = pixels[:, : pixels.shape[1] // 3] if side < 0 else pixels[:, -pixels.shape[1] // 3 :]
    third[:] = third[::-1].copy()
    found = paraph.enroll(references).verify(pixels).departures
    across = side * (found.points[:, 0] - found.points[:, 0].mean()) / found.points[:, 0].std()
    assert found.shares[across > 1].mean() < min(found.shares[across < 0].mean(), 0)


def test_a_slight_turn_hardly_moves_the_score(references):
    signer, pixels = paraph.enroll(references), WRITER.genuine(9)
    upright, *turned = (signer.verify(tilted(pixels, degrees)).score for degrees in (0, -15, -7, 4, 7, 15))
    assert np.abs(np.subtract(turned, upright)).mean() < 0.3


@pytest.mark.parametrize(
    ("log10_lr", "words"),
    [(0, "no"), (0.29, "no"), (-0.31, "weak"), (1, "moderate"), (-2.5, "moderately strong"), (3, "strong")],
)
def test_the_verbal_scale(log10_lr, words):
    assert strength_of(log10_lr) == words
