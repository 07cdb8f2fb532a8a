"""The errors that the thesis's own rule achieves: with its ten properties (3.8.3), and with baselines alone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from math import comb
from typing import Literal

import numpy as np

from ..classification.error_model import outcome_log10_lr, predicted_error, threshold
from ..classification.properties import DECISIVE, PropertyTest
from ..features.extract import FEATURES
from ..matching.common import kind_of
from .protocol import Check, draws_for
from .study import Features, Study
from .summary import summarise
from .table import PERCENT, Table

Q = 1.6  # for every property, as the thesis has it for SVC2004; so nothing here is fitted
COUNTS = range(2, 11)  # n
SIZES = range(1, 11)  # k
QUESTIONED = 10  # genuine signatures in each draw, and as many forgeries; thesis 3.8.3

_TEN = {kind_of(feature): names for feature, names in DECISIVE.items()}
_threshold, _log10_lr = cache(threshold), cache(outcome_log10_lr)

Achieved = dict[int, np.ndarray]  # by n: the AER for each k, and last, how many of the ten could be tested


def measure_prediction(study: Study) -> Achieved:
    signer = study.trial.signer
    rng = np.random.default_rng(signer.seed)
    extractors = [FEATURES[name] for name in ("global", "baselines", "loops")]
    features = {path: _ten(study.features(path, extractors)) for path in (*signer.genuine, *signer.forged)}
    achieved = {}
    for n in (n for n in COUNTS if signer.forged and n < len(signer.genuine)):
        found = []
        for draw in draws_for(signer, [], counts=[n], repeats=study.repeats):
            genuine = draw.questioned["genuine"][-QUESTIONED:]
            forged = [signer.forged[i] for i in rng.permutation(len(signer.forged))[:QUESTIONED]]
            tables = study.tests(
                [features[path] for path in draw.references], map(features.__getitem__, [*genuine, *forged])
            )
            outcomes = [[passes(row) for row in rows if row.decisive and row.spread] for rows in tables]
            accepted = np.array([acceptance(n, sum(each), len(each) - sum(each)) for each in outcomes])
            accepted[[not rows for rows in tables]] = 0  # a refused file
            errors = (1 - accepted[: len(genuine)].mean(axis=0) + accepted[len(genuine) :].mean(axis=0)) / 2
            found.append([*errors, max(map(len, outcomes))])
        achieved[n] = np.mean(found, axis=0)
    return achieved


def tabulate_prediction(signers: Sequence[Achieved]) -> list[Table]:
    means = {n: np.mean(own, axis=0).tolist() for n in COUNTS if (own := [each[n] for each in signers if n in each])}
    columns = {"n": "", **{f"k = {k}": PERCENT for k in SIZES}}
    return [
        Table("Achieved AER", columns | {"Testable": ".1f"}, [[n, *errors] for n, errors in means.items()]),
        Table(f"Predicted AER, q = {Q}", columns, [[n, *(predicted_error(Q, n, k).aer for k in SIZES)] for n in means]),
    ]


@cache
def acceptance(n: int, passed: int, failed: int) -> tuple[float, ...]:
    """For each k, the share of all choices of k among the ten properties with which equation 3.32 accepts.

    The rest of the ten could not be tested, and count for neither side.
    """
    gain, loss, untested = _log10_lr(Q, n, passed=True), _log10_lr(Q, n, passed=False), len(SIZES) - passed - failed
    accepting = [(i, j) for i, j in product(range(passed + 1), range(failed + 1)) if i * gain + j * loss >= 0]
    return tuple(
        sum(comb(passed, i) * comb(failed, j) * comb(untested, k - i - j) for i, j in accepting if i + j <= k)
        / comb(len(SIZES), k)
        for k in SIZES
    )


def measure_baselines(study: Study) -> list[Check]:
    """Equation 3.32 over every property of every common baseline, and the count of baselines."""
    signer, checks = study.trial.signer, []
    extractors = [FEATURES["global"], FEATURES["baselines"]]
    features = {path: study.features(path, extractors) for path in (*signer.genuine, *signer.forged)}
    for draw in study.trial.draws:
        for kind in ("genuine", "skilled"):
            paths = draw.questioned[kind]
            tables = study.tests([features[path] for path in draw.references], map(features.__getitem__, paths))
            for path, rows in zip(paths, tables, strict=True):
                own = (row for row in rows if kind_of(row.feature) == "baseline" or row.property == "baseline count")
                status: Literal["judged", "refused"] = "judged" if rows else "refused"
                checks.append(Check(signer.name, len(draw.references), kind, path, _score(own), status=status))
    return checks


def tabulate_baselines(signers: Sequence[list[Check]]) -> list[Table]:
    summary = summarise([check for checks in signers for check in checks])
    columns = {"Signers": "", **dict.fromkeys(("FAR", "FRR", "AER", "EER"), PERCENT)}
    rows = [[summary.signers, rates.far, rates.frr, rates.aer, rates.eer]] if (rates := summary.skilled) else []
    return [Table("Baselines alone, against skilled forgeries", columns, rows)]


def passes(row: PropertyTest) -> bool:
    """By the interval for Q, whatever the property's own q. A missing feature fails."""
    return row.deviation is not None and abs(row.deviation) <= _threshold(Q, _count(row))


def _score(rows: Iterable[PropertyTest]) -> float:
    return sum(_log10_lr(Q, _count(row), passed=passes(row)) for row in rows if row.spread)


def _count(row: PropertyTest) -> int:
    return len(row.references) - row.references.count(None)


def _ten(features: Features) -> Features:
    """Without the properties that never decide, whose tests would take most of the time."""
    return tuple(
        replace(each, properties={name: each.properties[name] for name in _TEN[each.kind]}) for each in features
    )
