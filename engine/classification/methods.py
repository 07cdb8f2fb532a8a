"""The classifiers by name."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from ..errors import InputError
from ..strokes import fusion
from ..strokes.style import Compared
from . import statistical, weighing
from .decision import Decision, Evidence, decision_from
from .distances import DISTANCES
from .own import OWN_LIMITS, own_decision
from .properties import PropertyTest
from .table import FeatureTable

DEFAULT = "strokes"
CHANCE = 0.1  # the largest random score, in log10 units; judgement: well short of "weak" support


@dataclass(frozen=True, eq=False)
class Findings(Compared):
    """All that a method may read: the stroke comparisons with one style of references, and the feature table."""

    table: FeatureTable

    @property
    def rows(self) -> tuple[PropertyTest, ...]:
        return self.table.rows


@dataclass(frozen=True)
class Method:
    """Views ask a method what it offers, and never go by its name."""

    name: str
    decide: Callable[[Findings], Decision]
    least_references: int = 2  # the fewest that show a spread
    reads: Literal["strokes", "table", "decisive rows"] = "table"
    title: str = ""  # for a lay reader, where the name says too little
    account: str = ""  # of how it works, for an examiner


Classifier = Callable[[Findings], Decision | float]  # a bare number is a log10 ratio, higher for the signer
MethodLike = str | Classifier


def _by_strokes(found: Findings) -> Decision:
    fit = fusion.calibration_for(len(found.comparisons), found.model)
    return decision_from([Evidence(*part) for part in fusion.weigh(fit, found)], band=fit.band, cap=fit.cap)


def _by_distance(name: str, found: Findings) -> Decision:
    return weighing.decide(name, found.rows, found.model)


def _at_random(found: Findings) -> Decision:
    """The floor for comparisons. The writing is the seed, so a file's name and format change nothing."""
    score = np.random.default_rng(zlib.crc32(found.questioned.layout.pixels.tobytes())).uniform(-CHANCE, CHANCE)
    evidence = [Evidence("Chance", "A random number, which says nothing about the writer.", score)]
    note = "The random method compares nothing. It only shows what guessing achieves."
    return decision_from(evidence, band=OWN_LIMITS, cap=(0.0, 0.0), notes=[note])


METHODS = {
    method.name: method
    for method in (
        Method(DEFAULT, _by_strokes, 1, "strokes", "stroke comparison", fusion.ACCOUNT),
        Method("statistical", lambda found: statistical.decide(found.rows), 2, "decisive rows", statistical.TITLE),
        *(Method(name, partial(_by_distance, name)) for name in DISTANCES),
        Method("random", _at_random, least_references=1),
    )
}


def method_named(method: MethodLike) -> Method:
    """One of METHODS by its name, or a user's own function, which gives a Decision or a log10 ratio."""
    if callable(method):
        name = getattr(method, "__name__", type(method).__name__)
        if name in METHODS:  # the report would give it the description and the error rates of Paraph's
            name = f"{name} (own)"
        return Method(name, partial(_by_own, name, method))
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"There is no method {method!r}. Use one of: {', '.join(METHODS)}.")
    return METHODS[method]


def _by_own(name: str, classifier: Classifier, found: Findings) -> Decision:
    return own_decision(classifier(found), name=name)
