import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.classification.error_model import property_error
from paraph.classification.properties import DECISIVE, property_tests
from paraph.classification.statistical import BAND, CAP, decide
from paraph.matching.common import common_features, match_questioned
from tests.classification.matches import matched
from tests.features.shapes import ellipse, features_of, word

REFERENCES = [1, 2, 3, 4, 5] * 2
USUAL, ODD = 3, 30


def decision(values, names=DECISIVE):
    return decide(
        property_tests([matched(name, REFERENCES, value) for name, value in zip(names, values, strict=False)])
    )


def test_the_score_is_equation_3_32_with_each_property_s_own_q():
    passed = [property_error(q, 10) for q in (1.3410, 1.57)]
    failed = [property_error(q, 10) for q in (1.6205, 1.5967)]
    genuine = math.prod(1 - test.frr for test in passed) * math.prod(test.frr for test in failed)
    forged = math.prod(test.far for test in passed) * math.prod(1 - test.far for test in failed)
    assert decision([USUAL, ODD]).score == pytest.approx(math.log10(genuine / forged))


@pytest.mark.parametrize(
    ("values", "verdict"),
    [([USUAL] * 5, "match"), ([ODD] * 5, "no_match"), ([USUAL] * 3 + [ODD] * 2, "inconclusive")],
)
def test_the_three_verdicts(values, verdict):
    assert decision(values).verdict == verdict


def test_a_missing_feature_counts_as_one_failure():
    assert decision([None], ["loop 1"]).score == pytest.approx(decision([ODD], ["loop 1"]).score / 2)


def test_other_features_are_only_shown():
    assert decision([USUAL, ODD], ["signature", "loop 3"]) == decision([USUAL])


def test_too_few_common_features_are_noted_and_never_match():
    assert decision([USUAL] * 5).notes == ()
    assert decision([USUAL]).verdict == "inconclusive"
    assert "2 of its 10" in decision([USUAL]).notes[0]


@given(st.lists(st.sampled_from([USUAL, ODD, None]), min_size=1, max_size=5))
def test_the_evidence_adds_up_and_the_ratio_is_capped(values):
    result = decision(values)
    assert sum(part.log10_lr for part in result.evidence) == pytest.approx(result.score)
    assert result.log10_lr == np.clip(result.score, -CAP, CAP)
    assert (result.verdict == "inconclusive") == (BAND[0] < result.log10_lr < BAND[1])


def test_a_steady_hand_is_told_from_a_loose_imitation():
    rng = np.random.default_rng(0)

    def sign(looseness):
        a, b, c, d, e, f, g, h = looseness * rng.normal(size=8)
        first = [*word(60, 330, 260 + 6 * a, angle=5 + b), ellipse(130, 225, 60 + 2 * c, 30, angle=70 + 2 * d)]
        second = [*word(440, 330, 260 + 6 * e, angle=f), ellipse(610, 245, 45 + 2 * g, 22, angle=60 + 2 * h)]
        return features_of(first + second)

    common = common_features([sign(1) for _ in range(10)])
    genuine, forged = (
        np.mean([decide(property_tests(match_questioned(common, sign(looseness)))).score for _ in range(8)])
        for looseness in (1, 4)
    )
    assert genuine > 0.2
    assert forged < -0.7
