import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.validation import measured
from paraph.evaluation.protocol import Check
from paraph.model import Model
from paraph.modules import Modules
from paraph.report import charts, wording
from paraph.report.validation import validation_for
from tests.report.results import REASON


def checks(kind, **verdicts):
    ratios = {"match": 2.0, "inconclusive": 0.5, "no_match": -2.0}
    return [
        Check("signer", 5, kind, Path(f"{kind}-{verdict}-{number}"), 0, ratios[verdict], verdict)
        for verdict, count in verdicts.items()
        for number in range(count)
    ]


@pytest.fixture
def known(monkeypatch):
    """A small corpus and a large one, so that a mean of shares differs from a pooled share."""
    small = checks("genuine", match=8, no_match=2) + checks("skilled", match=1, no_match=9)
    large = checks("genuine", match=40, inconclusive=60) + checks("skilled", inconclusive=30, no_match=70)
    entry = json.loads(json.dumps(measured([small, large + checks("other", no_match=50)])))
    monkeypatch.setattr(Model, "rates", {1: entry, 3: entry, 10: entry})


def test_each_corpus_has_the_same_say(known, result):
    tested = validation_for(replace(result, verdict="match", log10_lr=2.0))
    assert (tested.references, tested.corpora, tested.signers) == (3, 2, 2)
    assert tested.genuine.shares == {"match": 0.6, "no_match": 0.1, "inconclusive": 0.3}
    assert tested.imitations.counts == {"match": 1, "no_match": 79, "inconclusive": 30}
    assert tested.genuine.highest["no_match"] == 0.2
    assert tested.wrong == pytest.approx(0.05 / 0.65)
    assert tested.genuine.ends == pytest.approx((-2, 2))
    assert tested.genuine.histogram([-3, 0.5, 2, 3]) == pytest.approx((0.1, 0.3, 0.6))


@pytest.mark.parametrize(
    ("verdict", "log10_lr", "record", "standing"),
    [
        ("match", 2, "rightly to 60% of genuine signatures, and wrongly to 5% of", "60% of genuine signatures and 5%"),
        ("no_match", -2, "equally common, about 1 in 9 such verdicts", "10% of genuine signatures and 80%"),
        ("inconclusive", 0.2, "to 30% of genuine signatures and to 15% of", "90% of genuine signatures and 20%"),
    ],
)
def test_the_words_give_the_rates_of_this_verdict(known, result, verdict, log10_lr, record, standing):
    case = replace(result, verdict=verdict, log10_lr=log10_lr)
    assert record in wording.track_record(case)
    assert standing in wording.standing(case)


@pytest.mark.parametrize(("log10_lr", "shares"), [(5, "60% of genuine signatures and 5%"), (-5, "10% of genuine")])
def test_a_ratio_beyond_the_tests_is_set_beside_their_furthest(known, result, log10_lr, shares):
    words = wording.standing(replace(result, log10_lr=log10_lr))
    assert "went no further" in words and shares in words


def test_the_rates_are_not_lent_to_what_was_not_tested(result):
    assert validation_for(result)
    for changes in (
        {"modules": Modules(method="statistical")},
        {"modules": Modules(steps=("crop",))},
        {"edits": ("x",)},
    ):
        assert validation_for(replace(result, **changes)) is None
    assert validation_for(result.withheld("several", REASON)) is None
    assert (
        wording.track_record(result.withheld("several", REASON))
        == wording.standing(result.withheld("several", REASON))
        == ""
    )


@given(st.integers(1, 50))
def test_the_shipped_rates_are_whole_for_any_number_of_references(result, count):
    case = replace(result, references=result.references[:1] * count)
    tested = validation_for(case)
    assert tested.references <= count
    for outcomes, spread in zip((tested.genuine, tested.imitations), charts.ratio_spreads(case, tested), strict=True):
        assert (sum(outcomes.shares.values()), sum(spread.shares)) == pytest.approx((1, 1), abs=1e-3)
    assert tested.genuine.at_least(0) > 0.5 > tested.imitations.at_least(0)
