import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import paraph
from paraph.classification import distances
from paraph.classification.decision import Decision, Evidence, decision_from
from paraph.classification.deviations import deviations_of
from paraph.classification.distances import DISTANCES, MISSING
from paraph.classification.methods import METHODS, method_named
from paraph.classification.properties import property_tests
from paraph.evaluation.corpus import read_corpus
from paraph.evaluation.experiments import run_experiments, tables_of
from paraph.features.feature import Feature
from paraph.matching.common import MatchedFeature
from paraph.model import SHIPPED
from paraph.modules import Modules
from paraph.samples.writers import random_writer
from tests.classification.matches import matched
from training.corpora import HELD_OUT

REFERENCES = [1, 2, 3, 4, 5] * 2
NAMES = ["signature", "baseline 1", "baseline 2", "loop 1", "loop 2"]


def rows_of(name, references, questioned):
    """From dicts of properties."""
    *references, questioned = (Feature(name, each, np.zeros((2, 2))) for each in (*references, questioned))
    return property_tests([MatchedFeature(name, tuple(references), questioned)])


def decide(method, rows):
    return method_named(method).decide(SimpleNamespace(rows=rows, model=SHIPPED))


def table(values, references=REFERENCES):
    return property_tests([matched(name, references, value) for name, value in zip(NAMES, values, strict=False)])


@pytest.mark.parametrize("count", [2, 4, 20])
def test_genuine_deviations_are_standard_normal_with_any_count_of_references(count):
    *references, questioned = (
        dict(enumerate(each)) for each in np.random.default_rng(0).normal(size=(count + 1, 1500))
    )
    [found] = deviations_of(rows_of("own", references, questioned))
    assert found.normal.std() == pytest.approx(1, abs=0.06)


def test_threshold_averages_the_deviations_and_ellipsoid_their_squares():
    [found] = deviations_of(rows_of("own", [{"a": x, "b": x} for x in REFERENCES], {"a": 3, "b": 0}))
    size = -found.normal[0, 1]
    assert size == pytest.approx(1.71, abs=0.01)  # t = 3 / 1.491 / √1.1 on nine degrees of freedom leaves 4.4%
    assert distances.threshold(found, SHIPPED) == pytest.approx(size / 2)
    assert (
        distances.ellipsoid(found, SHIPPED)
        == distances.multivariate(found, SHIPPED)
        == pytest.approx(size / math.sqrt(2))
    )


def test_quartile_counts_values_beyond_tukey_s_fences():
    references = [dict.fromkeys("abcd", x) for x in (1, 2, 3, 4, 100)] + [{}]  # quartiles 2 and 4, fences −1 and 7
    [found] = deviations_of(rows_of("own", references, {"a": -1.1, "b": -0.9, "c": 6.9, "d": 7.1}))
    assert found.outside.tolist() == [[True, False, False, True]]
    assert distances.quartile(found, SHIPPED) == 0.5


def test_multivariate_forgives_properties_that_move_together():
    references = [{"perimeter": x, "area": x} for x in REFERENCES]
    [larger], [odd] = (deviations_of(rows_of("loop", references, {"perimeter": 5, "area": area})) for area in (5, 1))
    assert distances.ellipsoid(larger, SHIPPED) == pytest.approx(distances.ellipsoid(odd, SHIPPED))
    assert distances.multivariate(odd, SHIPPED) > 1.5 * distances.multivariate(larger, SHIPPED)


def test_a_missing_feature_counts_as_far_off():
    [found] = deviations_of(table([3, None])[-6:])
    assert [DISTANCES[name](found, SHIPPED) for name in ("threshold", "ellipsoid", "quartile")] == [MISSING, MISSING, 1]


@pytest.mark.parametrize("method", DISTANCES)
def test_the_score_falls_as_the_values_move_away(method):
    scores = [decide(method, table([value] * 5)).score for value in (3, 4, 6, 9, 1e9)]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > 0.3
    assert max(scores[-1], decide(method, table([None] * 5)).score) < -0.3


@given(
    st.sampled_from(list(DISTANCES)),
    st.lists(st.none() | st.floats(-50, 50), min_size=1, max_size=5),
    st.lists(st.floats(-5, 5), min_size=2, max_size=50),
)
def test_the_parts_add_up_to_a_finite_score_and_the_ratio_is_capped(method, values, references):
    decision = decide(method, table(values, references))
    assert sum(part.log10_lr for part in decision.evidence) == pytest.approx(decision.score)
    assert abs(decision.log10_lr) <= min(abs(decision.score), 2)
    assert decision.verdict == "inconclusive" or abs(decision.log10_lr) >= 1


@pytest.mark.parametrize("method", DISTANCES)
def test_a_user_s_own_kind_is_weighed_with_a_note_and_cannot_match_alone(method):
    steady = [row for kind in "abcdefghijklmnopqrst" for row in rows_of(kind, [{"x": 1}] * 5, {"x": 1})]
    assert decide(method, steady).verdict == "inconclusive"
    near, far = (decide(method, rows_of("dots", [{"count": x} for x in REFERENCES], {"count": x})) for x in (3, 30))
    assert near.score > 0 > far.score
    assert (near.verdict, near.evidence[0].name) == ("inconclusive", "Dots properties")
    assert "not fitted to dots" in near.notes[0]


@pytest.mark.parametrize("method", [*DISTANCES, "statistical"])
def test_nothing_to_test_is_said_to_be_no_evidence(method):
    for rows in ((), table([3], references=[3])):
        decision = decide(method, rows)
        assert (decision.score, decision.verdict, len(decision.evidence)) == (0, "inconclusive", 1)


def test_random_follows_the_writing_and_claims_nothing(tmp_path):
    writer = random_writer(3)
    signer = paraph.enroll([writer.genuine(0)], method="random", features="global")
    Image.fromarray(writer.genuine(1)).save(tmp_path / "again.tiff")
    first, again, other = map(signer.verify, (writer.genuine(1), tmp_path / "again.tiff", writer.genuine(2)))
    assert first.score == again.score != other.score
    assert {(each.log10_lr, each.verdict, each.strength) for each in (first, other)} == {(0, "inconclusive", "no")}


def test_a_user_s_classifier_gives_a_number_or_a_decision():
    def sure(found):
        return 9

    own = decision_from([Evidence("Mine", "", -3)], band=(-2, 2), cap=(-5, 5))
    decision = decide(sure, ())
    assert (method_named(sure).name, decision.score, decision.log10_lr) == ("sure", 9, 1)
    assert "not part of Paraph" in decision.notes[0]
    assert decide(lambda found: own, ()) == own


@pytest.mark.parametrize(
    "method",
    [
        "svm",
        ["threshold"],
        lambda found: math.nan,
        lambda found: True,
        lambda found: None,
        lambda found: Decision("match", math.nan, 1, (-1, 1), ()),
        lambda found: Decision("yes", 1, 1, (-1, 1), ()),
        lambda found: Decision("match", 400, 400, (-1, 1), ()),
    ],
)
def test_what_is_no_classifier_is_refused(method):
    with pytest.raises(paraph.InputError, match="method"):
        decide(method, ())


def test_every_classifier_on_held_out_signers(corpora):
    corpus = read_corpus(corpora / "cedar", signers=HELD_OUT["cedar"])
    [table] = tables_of(run_experiments(corpus, ["classifiers"], Modules(), references=10))["classifiers"]
    rows = {row["Method"]: row for row in table.to_dict()["rows"]}
    assert list(rows) == list(METHODS)
    assert 0.4 < rows.pop("random")["EER"] < 0.6
    for row in rows.values():
        assert row["EER"] < 0.3
        assert max(row["Forgeries match"], row["Genuine no_match"]) < 0.04
