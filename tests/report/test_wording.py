import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from paraph.classification.decision import Evidence
from paraph.classification.error_model import threshold
from paraph.classification.properties import PropertyTest
from paraph.modules import Modules
from paraph.report import charts, numbers, rows, wording
from tests.report.results import REASON, altered


def advice(result):
    return " ".join(wording.next_steps(result))


@pytest.mark.parametrize(
    ("log10_lr", "ratio", "signed"),
    [
        (2.4, "250 : 1", "+2.40"),
        (-1.6, "1 : 40", "−1.60"),
        (0.2, "1.6 : 1", "+0.20"),
        (0.999, "10 : 1", "+1.00"),
        (4, "10,000 : 1", "+4.00"),
        (-0.001, "1 : 1", "0.00"),
    ],
)
def test_a_ratio_keeps_its_direction_and_two_digits(log10_lr, ratio, signed):
    assert (numbers.ratio(log10_lr), numbers.signed(log10_lr)) == (ratio, signed)


def test_each_verdict_has_its_own_words_and_none_accuses(result):
    results = {verdict: replace(result, verdict=verdict) for verdict in ("match", "no_match", "inconclusive")}
    assert "signature matches" in wording.headline(results["match"])
    assert "does not match" in wording.headline(results["no_match"])
    assert "does not settle" in wording.headline(results["inconclusive"])
    assert "pasted onto another document" in advice(results["match"])
    assert "does not show that anyone did wrong" in advice(results["no_match"])
    assert "What would settle it" in advice(results["inconclusive"])
    assert "given twice" in advice(result.withheld("copy", REASON, copy_of="a.png"))


def test_a_signature_that_is_no_attempt_at_the_references_prompts_a_look_at_the_files(result):
    near, far = (advice(replace(result, verdict="no_match", unlikeness=each)) for each in (0.8, 1.3))
    assert "another signature altogether" in far
    assert "another signature altogether" not in near


def test_support_follows_the_sign_of_the_ratio(result):
    towards = replace(result, verdict="match", log10_lr=2.0)
    against = replace(towards, verdict="no_match", log10_lr=-2.0)
    even = replace(result, verdict="inconclusive", log10_lr=0.0)
    assert "moderately strong support to the view that the signer wrote it" in wording.support(towards)
    assert "someone else wrote it" in wording.support(against)
    assert "no support to either side" in wording.support(even)
    assert "100 times as likely from the signer" in wording.likelihood(towards)
    assert "100 times as likely from an imitator" in wording.likelihood(against)
    assert "about as likely" in wording.likelihood(even)


def test_the_reasons_are_the_heaviest_parts_whichever_way_they_point(result):
    weights = {"Small": 0.1, "Against": -1.4, "For": 0.5, "Allowance": -0.2, "Nil": 0.0}
    evidence = tuple(Evidence(name, "Meaning.", weight) for name, weight in weights.items())
    assert wording.reasons(replace(result, evidence=evidence)) == (
        "Against: much more like an imitator than like the signer. Meaning.",
        "For: somewhat more like the signer than like an imitator. Meaning.",
        "Allowance: the circumstances, not the writing, move the result towards an imitator. Meaning.",
    )
    assert wording.reasons(replace(result, evidence=evidence[-1:])) == ("Nil: points to neither side. Meaning.",)
    assert all("neither side" in each for each in wording.reasons(replace(result, log10_lr=0.0, score=0.8)))
    assert wording.reasons(result.withheld("several", REASON)) == ()


@pytest.mark.parametrize(
    ("count", "flaw", "remedy"),
    [
        (2, {}, "There are 2; with 5,"),
        (5, {}, "There are 5; with 10,"),
        (10, {"resolution": 30}, "a sharper scan of the questioned signature,"),
        (10, {"tonal": False}, "a colour or grey scan of the questioned signature:"),
        (10, {"pen_width": 9}, "references written with a similar pen"),
    ],
)
def test_an_inconclusive_case_is_told_what_it_lacks_and_nothing_else(result, count, flaw, remedy):
    good = replace(result.questioned, resolution=200, tonal=True, pen_width=3)
    case = replace(result, verdict="inconclusive", references=(good,) * count, questioned=replace(good, **flaw))
    first, last = wording.next_steps(case)
    assert remedy in first
    assert "examiner" in last
    assert "the default method" in wording.next_steps(replace(case, modules=Modules("statistical")))[0]


def test_the_expected_failures_are_those_of_a_simulated_signer(result):
    *references, questioned = np.random.default_rng(0).normal(size=(6, 40_000))
    failing = np.abs(questioned - np.mean(references, 0)) > threshold(2.0, 5) * np.std(references, 0, ddof=1)
    row = replace(result.features[0], q=2.0)
    case = altered(result, features=(replace(row, passed=True),) * 97 + (replace(row, passed=False, value=None),) * 3)
    assert rows.expected_failures(case) == pytest.approx(100 * failing.mean(), abs=1)
    assert f"about {rows.expected_failures(case):.0f} of these 100" in wording.disagreement(case)
    assert "Here 3 failed, 3 of them because a feature was not found." in wording.disagreement(case)


@pytest.mark.parametrize(
    ("fraction", "text"), [(0, "0%"), (0.0001, "under 0.1%"), (0.0154, "1.5%"), (0.629, "63%"), (0.996, "99.6%")]
)
def test_a_rare_event_is_never_rounded_away(fraction, text):
    assert numbers.share(fraction) == text


def test_a_cap_is_explained_only_where_it_applies(result):
    assert "+4.20 is reported as +2.50" in wording.parts(replace(result, score=4.2, log10_lr=2.5))
    assert "reported as" not in wording.parts(replace(result, score=2.5, log10_lr=2.5))


@pytest.mark.parametrize(
    ("value", "passed", "outcome"),
    [(3.0, True, "✓ within"), (9.0, False, "✗ outside"), (None, False, "✗ missing"), (3.0, None, "not tested")],
)
def test_a_row_shows_its_outcome_and_what_is_absent(result, value, passed, outcome):
    test = PropertyTest(
        "loop 2", "lean", "degrees", (-1.26, None, 4.0), 1.37, 3.7, (-4, 6.7), value, None, passed, True
    )
    (row,) = rows.feature_rows(altered(result, features=(test,)))
    assert (row.feature, row.property, row.outcome) == ("Loop 2", "lean (degrees)", outcome)
    assert (row.references, row.interval) == (("−1.3", "–", "4.0"), "−4.0 to 6.7")


@pytest.mark.parametrize(
    ("log10_lr", "label"), [(-7, "No match"), (-0.9, "Inconclusive"), (1.6, "Match"), (3, "Match")]
)
def test_the_marker_lies_in_the_zone_of_its_verdict(result, log10_lr, label):
    scale = charts.ratio_scale(replace(result, log10_lr=log10_lr, band=(-1.0, 1.5)))
    assert [zone.label for zone in scale.zones if zone.start < scale.marker < zone.end] == [label]


def test_bars_run_from_the_middle_in_proportion(result):
    bars = charts.evidence_bars(replace(result, evidence=(Evidence("a", "", 2.0), Evidence("b", "", -1.0))))
    assert [(bar.start, bar.end) for bar in bars] == [(0.5, 1.0), (0.25, 0.5)]


def test_words_need_no_reportlab_and_the_report_no_streamlit():
    script = """
import sys, paraph.report.wording
assert "reportlab" not in sys.modules
import paraph.report.pdf
assert not {"streamlit", "plotly"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
