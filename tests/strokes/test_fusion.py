import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from paraph.classification.decision import Evidence, decision_from, strength_of
from paraph.model import SHIPPED
from paraph.strokes.circumstances import CIRCUMSTANCES
from paraph.strokes.fusion import MEMBERSHIP, calibration_for, parts_of
from paraph.strokes.style import FIGURES

counts = st.integers(1, 50)
logs = arrays(float, len(FIGURES), elements=st.floats(-6, 1))
about = arrays(float, len(CIRCUMSTANCES), elements=st.floats(0, 1.5))


def decide(count, *measures):
    fit = calibration_for(count, SHIPPED)
    return decision_from([Evidence("", "", part) for part in parts_of(fit, *measures)], band=fit.band, cap=fit.cap)


def test_every_figure_belongs_to_one_part():
    assert MEMBERSHIP.sum(axis=1).tolist() == [1] * len(FIGURES)


@given(counts, logs, logs, about)
def test_the_parts_add_up_and_the_ratio_stays_within_the_cap(count, figures, level, circumstances):
    decision, (lowest, highest) = decide(count, figures, level, circumstances), calibration_for(count, SHIPPED).cap
    assert sum(part.log10_lr for part in decision.evidence) == pytest.approx(decision.score)
    assert decision.log10_lr == np.clip(decision.score, lowest, highest)


@given(counts, logs, logs, about, st.integers(0, len(FIGURES) - 1))
def test_a_larger_difference_never_speaks_for_the_signer(count, figures, level, circumstances, which):
    worse = figures + np.eye(len(FIGURES))[which]
    assert decide(count, worse, level, circumstances).score <= decide(count, figures, level, circumstances).score + 1e-9


@pytest.mark.parametrize("count", range(1, 12))
def test_each_verdict_can_be_reached_and_needs_moderate_support(count):
    fit = calibration_for(count, SHIPPED)
    assert fit.cap[0] <= fit.band[0] <= -1
    assert 1 <= fit.band[1] <= fit.cap[1]


@pytest.mark.parametrize(
    ("log10_lr", "words"),
    [(0, "no"), (0.29, "no"), (-0.31, "weak"), (1, "moderate"), (-2.5, "moderately strong"), (3, "strong")],
)
def test_the_verbal_scale(log10_lr, words):
    assert strength_of(log10_lr) == words
