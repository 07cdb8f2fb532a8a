"""A guard against regressions, on held-out signers. The bounds leave room for other machines' rounding."""

import numpy as np
import pytest

import paraph
from benchmarks.checks import REPEATS
from paraph.evaluation.corpus import read_corpus
from paraph.evaluation.protocol import run_checks
from paraph.evaluation.summary import summarise
from paraph.samples import DEMO_NAMES, demo_set
from training.corpora import HELD_OUT

BOUNDS = {"cedar": 0.06, "dutch": 0.09, "bengali": 0.03, "hindi": 0.045, "utsig": 0.17}  # of the equal error rate
SIGNERS = 8


def summary_of(folder, references, method):
    corpus = read_corpus(folder, signers=HELD_OUT[folder.name][:SIGNERS])
    checks = run_checks(corpus, counts=[references], method=method, repeats=REPEATS)
    return summarise([check for own in checks for check in own])


@pytest.fixture(scope="module")
def summaries(corpora):
    return {name: summary_of(corpora / name, 5, "strokes") for name in BOUNDS}


@pytest.mark.parametrize("corpus", BOUNDS)
def test_equal_error_rate_with_five_references(summaries, corpus):
    assert summaries[corpus].skilled.eer <= BOUNDS[corpus]


def test_verdicts_are_mostly_given_and_seldom_wrong(summaries):
    def share(kind, verdict):
        return np.mean([summary.verdicts[kind][verdict] for summary in summaries.values()])

    assert share("skilled", "match") <= 0.005
    assert share("genuine", "no_match") <= 0.02
    assert share("other", "no_match") >= 0.97
    assert share("genuine", "inconclusive") + share("skilled", "inconclusive") <= 2 * 0.26


def test_the_statistical_method_does_as_well_as_in_the_thesis(corpora):
    assert summary_of(corpora / "cedar", 10, "statistical").skilled.aer <= 0.268


@pytest.mark.parametrize("name", DEMO_NAMES)
def test_no_demo_set_shows_a_wrong_verdict(name):
    demo = demo_set(name)
    signer = paraph.enroll(sample.open() for sample in demo.references)
    genuine, imitations = (
        [signer.verify(each.open()).verdict for each in kind] for kind in (demo.genuine, demo.imitations)
    )
    assert (genuine[0], "no_match" in genuine) == ("match", False)
    assert ("no_match" in imitations, "match" in imitations) == (True, False)
