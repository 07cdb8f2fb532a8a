from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.evaluation.curves import LEAST_RATE, curves, deviates, histograms
from paraph.evaluation.protocol import Check

SCORES = st.lists(st.integers(-9000, 9000).map(lambda each: each / 1000), min_size=1, max_size=30)


def checks(**scores):
    return [Check("a", 1, kind, Path(), score) for kind, own in scores.items() for score in own]


@given(SCORES, SCORES)
def test_histograms_hold_every_score_on_its_own_side_of_the_threshold(genuine, skilled):
    found = histograms(checks(genuine=genuine, skilled=skilled))
    for kind, scores in (("genuine", genuine), ("skilled", skilled)):
        assert found.shares[kind].sum() == pytest.approx(1)
        assert found.shares[kind][found.centres > 0].sum() == pytest.approx(np.mean(np.array(scores) >= 0))


def test_a_curve_for_each_kind_of_impostor():
    (kind, curve), *others = curves(checks(genuine=[1, 3], skilled=[0, 2])).items()
    assert (kind, others) == ("skilled", [])
    assert list(zip(curve.far, curve.accepted, strict=True)) == [(1, 1), (0.5, 1), (0.5, 0.5), (0, 0.5), (0, 0)]
    assert curves(checks(skilled=[0])) == {}


def test_deviates_are_those_of_the_normal_distribution_and_finite():
    assert deviates([0.5, 0.025]) == pytest.approx([0, -1.96], abs=0.001)
    assert deviates([0, 1]) == pytest.approx(deviates([LEAST_RATE, 1 - LEAST_RATE]))
