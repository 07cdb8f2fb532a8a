"""On made-up signers whose properties follow the thesis's model, so that each experiment's answer is known."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import goodness_of_fit, norm

from paraph.classification.error_model import rejection_count
from paraph.evaluation import assumptions
from paraph.evaluation.achieved import Q, acceptance
from paraph.evaluation.corpus import corpus_of
from paraph.evaluation.experiments import EXPERIMENTS
from paraph.evaluation.protocol import trials_for
from paraph.evaluation.study import Study
from paraph.features.extract import PROPERTIES
from paraph.features.feature import Feature
from paraph.modules import Modules

PLACES = [("signature", 0), ("baseline", 2), ("baseline", 4), ("loop", 2), ("loop", 4)]


def rows_of(experiment, *, q, signers, draw="normal"):
    rng = np.random.default_rng(0)
    files = {
        f"{signer}/{label}/{i}": b"" for signer in range(signers) for label in ("genuine", "forged") for i in range(20)
    }

    class Modelled(Study):
        def features(self, path, extractors):
            def values(kind):
                spread = q if path.parent.name == "forged" else 1
                return {name: spread * getattr(rng, draw)() for name in PROPERTIES[kind]}

            return tuple(Feature(kind, values(kind), np.zeros((2, 2)), (float(key),)) for kind, key in PLACES)

    studies = [Modelled(trial, Modules(), repeats=1) for trial in trials_for(corpus_of(files), counts=[10])]
    tables = EXPERIMENTS[experiment].tabulate(list(map(EXPERIMENTS[experiment].measure, studies)))
    return [table.to_dict()["rows"] for table in tables]


def test_where_the_model_holds_the_predicted_error_is_achieved():
    achieved, predicted = rows_of("prediction", q=Q, signers=12)
    assert [(row["n"], row["Testable"]) for row in achieved] == [(n, 10) for n in range(2, 11)]
    assert predicted[-1]["k = 10"] == pytest.approx(0.232, abs=0.001)
    for k in (1, 5, 10):  # the model's β is a little hopeful
        gaps = [own[f"k = {k}"] - other[f"k = {k}"] for own, other in zip(achieved, predicted, strict=True)]
        assert -0.01 < np.mean(gaps) < 0.06


@pytest.mark.parametrize(("passed", "failed"), [(7, 3), (2, 4), (0, 0), (0, 10)])
def test_the_acceptance_is_that_of_trying_every_choice_of_properties(passed, failed):
    outcomes = ([True] * passed + [False] * failed + [None] * 10)[:10]

    def accepts(chosen):
        tested = len(chosen) - chosen.count(None)
        return not tested or chosen.count(False) <= rejection_count(Q, 5, tested)

    expected = [np.mean(list(map(accepts, combinations(outcomes, k)))) for k in range(1, 11)]
    assert acceptance(5, passed, failed) == pytest.approx(expected)


def test_q_is_recovered():
    [rows] = rows_of("quality", q=2, signers=4)
    assert len(rows) == sum(len(PROPERTIES[kind]) for kind in dict(PLACES))
    assert np.mean([row["Mean"] for row in rows]) == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize(("draw", "low", "high"), [("normal", 0.02, 0.08), ("standard_cauchy", 0.7, 1)])
def test_normality_fails_at_its_level_or_for_heavy_tails(draw, low, high):
    [rows] = rows_of("normality", q=1, signers=8, draw=draw)
    [loops] = [row for row in rows if row["Feature"] == "loop"]
    assert low < loops["Shapiro-Wilk"] < high
    assert low < loops["Lilliefors"] < high


def test_the_lilliefors_test_agrees_with_scipy_s():
    sample = np.random.default_rng(0).exponential(size=20)
    theirs = goodness_of_fit(norm, sample, statistic="ks", n_mc_samples=4000, rng=0)
    assert assumptions._gap(sample) == pytest.approx(theirs.statistic)
    assert assumptions.lilliefors_limit(20) == pytest.approx(np.quantile(theirs.null_distribution, 0.95), abs=0.004)


def test_baselines_separate_only_where_forgeries_vary_more():
    [[same]], [[loose]] = (rows_of("baselines", q=q, signers=6) for q in (1, 4))
    assert 0.4 < same["AER"] < 0.6
    assert loose["EER"] < 0.08
