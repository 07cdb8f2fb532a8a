"""The stroke differences as a calibrated log likelihood ratio, divided by kind of difference and by place."""

from dataclasses import dataclass
from math import e
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .circumstances import circumstances
from .comparison import FORM, MEASURES
from .differences import FLOOR, figures
from .layout import POINTS
from .style import Compared

FITTED = "fusion.json"  # written by training/fusion.py

ACCOUNT = (
    "The questioned signature is aligned with each reference and compared point by point along its strokes, partly by "
    "a neural network. The differences are set against those among the references. A logistic regression, fitted on "
    "genuine signatures and imitations from research collections, turns them into a likelihood ratio."
)
PARTS = {  # one for each of MEASURES
    "Writing habits": "How the strokes turn, join and swell, as read by a model trained on signatures and imitations.",
    "Stroke shapes": "Which way the strokes run, over whole letters.",
    "Pen pressure": "Where the line is heavy or light, within each signature.",
    "Proportions": "How far the signature must be stretched and bent to lie over the references.",
}
ALLOWANCE = ("Allowance", "For differences that the pictures, the pen or the print may have caused.")

Part = tuple[str, str, float]  # a name, what it means, and its log10 ratio
Array = Any  # numpy's here, and torch's while the numbers are fitted


class Measured(NamedTuple):
    """All that the fusion reads of a check. In a fit, each has a leading axis that counts the checks."""

    figures: Array  # (2, MEASURES)
    level: Array  # the same among the references; 0 where there is only one
    circumstances: Array  # (CIRCUMSTANCES,)
    references: Array  # (1, 1): their number


@dataclass(frozen=True, eq=False)
class Calibration:
    """The fitted numbers. What depends on the number of references is a smooth function of its inverse."""

    typical: Array  # (2, 2, MEASURES): a genuine signature's figures with many references, and their rise with one
    neutral: Array  # (2, 2, MEASURES): how far above that a figure speaks for neither side, and the change with one
    correction: Array  # (MEASURES,): share of the references' own unsteadiness that is allowed for, with many
    prior: Array  # (1,): differences among the references at which half of that share is reached
    weights: Array  # (2, MEASURES), none negative: a larger difference never speaks for the signer
    gains: Array  # (CIRCUMSTANCES, MEASURES), none positive: log of the factor on a part
    sureness: Array  # (2, 3): log of the factor on a score for and against the signer: always, by 1 / count, by level
    caution: Array  # (CIRCUMSTANCES,), none positive: log of a further factor on a score against the signer
    allowance: Array  # (CIRCUMSTANCES,), none negative
    bands: Array  # (2, 2): the ends of the inconclusive band with many references, and their change with one
    caps: Array  # the same for the lowest and the highest log10 ratio that the calibration's cases support

    def band(self, references: int) -> tuple[float, float]:
        low, high = (self.bands[0] + self.bands[1] / references).tolist()
        return low, high

    def cap(self, references: int) -> tuple[float, float]:
        low, high = (self.caps[0] + self.caps[1] / references).tolist()
        return low, high


class Weighed(NamedTuple):
    neutral: Array  # (2, MEASURES): the figures that would speak for neither side
    evidence: Array  # (2, MEASURES): the log10 ratio of each figure
    allowance: Array  # ()

    @property
    def score(self) -> Array:
        return self.evidence.sum(axis=(-2, -1)) + self.allowance


def calibration_of(model: Model) -> Calibration:
    return Calibration(**{name: np.array(values) for name, values in model.table(FITTED).items()})


def measured(compared: Compared) -> Measured:
    style, found = compared.style, figures(compared.differences)
    level = np.zeros_like(found) if style.level is None else style.level
    return Measured(
        found, level, circumstances(style, compared.questioned), np.full((1, 1), len(style.references), float)
    )


def weighed(fit: Calibration, case: Measured) -> Weighed:
    few, others = 1 / case.references, case.references - 1
    # A reference is measured against one fewer than the questioned signature is.
    unsteady = (case.level - fit.typical[0] - fit.typical[1] / others.clip(1)) * others / (others + fit.prior)
    base = fit.typical + fit.neutral
    neutral = base[0] + base[1] * few + fit.correction * unsteady
    evidence = fit.weights * (neutral - case.figures) * e ** (case.circumstances @ fit.gains)[..., None, :]
    allowance = case.circumstances @ fit.allowance
    # Genuine signatures and imitations do not scatter alike, so each side of 0 has its own scale.
    always, by_count, by_level = fit.sureness.T
    logs = always + by_count * few[..., 0] + by_level * unsteady[..., :1, FORM]
    against = evidence.sum(axis=(-2, -1)) + allowance < 0
    scale = e ** (logs[..., 0] * ~against + (logs[..., 1] + case.circumstances @ fit.caution) * against)
    return Weighed(neutral, scale[..., None, None] * evidence, scale * allowance)


def parts_of(found: Weighed) -> list[Part]:
    """PARTS and then the allowance, which add up to the score."""
    values = [*found.evidence.sum(axis=0).tolist(), float(found.allowance)]
    return [(*name, value) for name, value in zip([*PARTS.items(), ALLOWANCE], values, strict=True)]


def shares_of(compared: Compared, found: Weighed) -> NDArray[np.float64]:
    """(POINTS,): the same score, divided among the questioned signature's points. The allowance is spread evenly.

    A figure's evidence is divided in proportion to how far each point's difference lies from the neutral one.
    """
    shares = np.full(POINTS, found.allowance / POINTS)
    for side, neutral, evidence in zip(compared.differences, np.exp(found.neutral), found.evidence, strict=True):
        margins = side.weights * (neutral - FLOOR - side.values)
        total = margins.sum(axis=0)
        rates = np.divide(evidence, total, out=np.zeros(len(MEASURES)), where=total != 0)
        shares += np.bincount(side.points, margins @ rates, POINTS)
    return shares
