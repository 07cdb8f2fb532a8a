"""The thesis's two assumptions put to the test: properties are normal (3.4), and forgeries vary more (3.6)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import ndtr
from scipy.stats import shapiro, zscore

from ..classification.properties import PropertyTest
from ..matching.common import kind_of
from .study import Study
from .table import PERCENT, Cell, Table

LEAST = 8  # values of a property; judgement: fewer say next to nothing of its spread or its distribution
SIGNIFICANCE = 0.05  # thesis 3.4
SIMULATED = 20_000  # normal samples behind a critical value, which is then right to about 0.001

Quotients = dict[tuple[str, str], float]  # by kind and property
Failures = list[tuple[str, bool, bool]]  # for each series of values: its kind, Shapiro-Wilk, Lilliefors


def measure_quality(study: Study) -> Quotients:
    """Each property's q for one signer, as the mean over the features that all the genuine signatures share."""
    signer, extractors = study.trial.signer, study.modules.extractors
    genuine, forged = (
        [study.features(path, extractors) for path in paths] for paths in (signer.genuine, signer.forged)
    )
    quotients = defaultdict(list)
    for rows in zip(*study.tests(genuine, filter(None, forged)), strict=True):
        own, theirs = _sample(rows[0]), [row.value for row in rows if row.value is not None]
        if min(len(own), len(theirs)) >= LEAST and np.ptp(own):  # the row's own spread has a floor, which would lower q
            quotients[kind_of(rows[0].feature), rows[0].property].append(np.std(theirs, ddof=1) / own.std(ddof=1))
    return {name: float(np.mean(own)) for name, own in quotients.items()}


def tabulate_quality(signers: Sequence[Quotients]) -> list[Table]:
    by_name = defaultdict(list)
    for quotients in signers:
        for name, q in quotients.items():
            by_name[name].append(q)
    rows = [(*name, len(own), float(np.mean(own)), float(np.median(own))) for name, own in by_name.items()]
    columns = {"Feature": "", "Property": "", "Signers": "", "Mean": ".2f", "Median": ".2f"}
    return [Table("q: the spread of forgeries over that of genuine signatures", columns, rows)]


def measure_normality(study: Study) -> Failures:
    genuine = [study.features(path, study.modules.extractors) for path in study.trial.signer.genuine]
    [rows] = study.tests(genuine, [max(genuine, key=len, default=())])  # any table has the references' values
    return [(kind_of(row.feature), *fails(sample)) for row in rows if len(sample := _sample(row)) >= LEAST]


def tabulate_normality(signers: Sequence[Failures]) -> list[Table]:
    by_kind = defaultdict(list)
    for kind, *failed in (series for failures in signers for series in failures):
        by_kind[kind].append(failed)
    rows: list[list[Cell]] = [[kind, len(own), *np.mean(own, axis=0).tolist()] for kind, own in by_kind.items()]
    columns = {"Feature": "", "Series": "", "Shapiro-Wilk": PERCENT, "Lilliefors": PERCENT}
    return [Table(f"Series of genuine values that fail a test of normality at {SIGNIFICANCE:.0%}", columns, rows)]


def fails(sample: np.ndarray) -> tuple[bool, bool]:
    """Whether the Shapiro-Wilk and the Lilliefors test reject normality. A constant is not normal."""
    if np.ptp(sample) == 0:
        return True, True
    return bool(shapiro(sample).pvalue < SIGNIFICANCE), bool(_gap(sample) > lilliefors_limit(len(sample)))


@cache
def lilliefors_limit(size: int) -> float:
    """By simulation, as Lilliefors found it. scipy's goodness_of_fit would simulate anew for every series."""
    return float(np.quantile(_gap(np.random.default_rng(0).normal(size=(SIMULATED, size))), 1 - SIGNIFICANCE))


def _gap(samples: np.ndarray) -> np.ndarray:
    """Kolmogorov's distance from the normal distribution with the sample's mean and spread, along the last axis."""
    size = samples.shape[-1]
    shares = ndtr(zscore(np.sort(samples), axis=-1, ddof=1))
    return np.abs(shares - (np.arange(size) + 0.5) / size).max(axis=-1) + 0.5 / size


def _sample(row: PropertyTest) -> np.ndarray:
    return np.array([value for value in row.references if value is not None])
