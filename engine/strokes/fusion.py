"""The stroke differences as named parts that add up to a calibrated log likelihood ratio."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .circumstances import CIRCUMSTANCES, circumstances
from .comparison import SHAPES
from .style import FIGURES, Compared, figures

FITTED = "fusion.json"  # written by training/fusion.py

ACCOUNT = (
    "The questioned signature is aligned with each reference and compared point by point along its strokes, partly by "
    "a neural network. The differences are set against those among the references. A logistic regression, fitted on "
    "genuine signatures and imitations from research collections, turns them into a likelihood ratio."
)
PARTS = {
    "Writing habits": (
        ("form",),
        "How the strokes turn and join, as read by a model trained on genuine signatures and imitations.",
    ),
    "Stroke shapes": (
        SHAPES,
        "Which way the strokes run round each point, from small details to whole letters.",
    ),
    "Flow of the line": (("flow",), "How the line swells and tapers through each form, as read by a trained model."),
    "Pen pressure": (("darkness", "ink mass"), "Where the line is heavy or light, within each signature."),
    "Line quality": (("wobble",), "Where the line is smooth and where it wavers."),
    "Proportions": (
        ("misfit", "stretch", "bending", "slant"),
        "The slant, and how far the signature must be stretched and bent to lie over the references.",
    ),
}
ALLOWANCE = ("Allowance", "How intricate and how steady the references are, and how clear the pictures are.")

Part = tuple[str, str, float]  # a name, what it means, and its log10 ratio

_MEASURES = [figure.split(",")[0] for figure in FIGURES]
MEMBERSHIP = np.array([[measure in measures for measures, _ in PARTS.values()] for measure in _MEASURES], float)
NEEDS_SHADES = np.array([measure == "darkness" for measure in _MEASURES], float)


@dataclass(frozen=True, eq=False)
class Calibration:
    """The fitted numbers for one count of references."""

    neutral: NDArray[np.float64]  # (FIGURES,): what speaks for neither side, after the correction
    correction: NDArray[np.float64]  # (FIGURES,): share of the references' own level that is taken off
    weights: NDArray[np.float64]  # (FIGURES,), none negative: a larger difference never speaks for the signer
    gains: NDArray[np.float64]  # (CIRCUMSTANCES, PARTS): log of the factor on a part
    allowance: NDArray[np.float64]  # (1 + CIRCUMSTANCES,): a constant first
    band: tuple[float, float]  # inconclusive between these log10 ratios
    cap: tuple[float, float]  # the lowest and the highest log10 ratio that the validation cases support


def calibration_for(references: int, model: Model) -> Calibration:
    """That of the largest fitted count that `references` reaches."""
    fitted = model.table(FITTED)
    entry = dict(fitted[str(max(count for count in map(int, fitted) if count <= references))])
    band, cap = tuple(entry.pop("band")), tuple(entry.pop("cap"))
    return Calibration(band=band, cap=cap, **{name: np.array(values) for name, values in entry.items()})


def parts_of(fit: Calibration, figures: np.ndarray, level: np.ndarray, circumstances: np.ndarray) -> np.ndarray:
    """PARTS and then the allowance, in log10 units, along the last axis; leading axes count cases."""
    margins = (fit.neutral + fit.correction * level - figures) * usable(circumstances)
    parts = (margins * fit.weights) @ MEMBERSHIP * np.exp(circumstances @ fit.gains)
    return np.concatenate([parts, fit.allowance[0] + circumstances @ fit.allowance[1:, None]], axis=-1)


def usable(circumstances: np.ndarray) -> np.ndarray:
    """1 for each of FIGURES, but 0 for darkness where a picture has no shades."""
    return 1 - (circumstances[..., [CIRCUMSTANCES.index("black and white")]] > 0) * NEEDS_SHADES


def weigh(fit: Calibration, compared: Compared) -> list[Part]:
    """PARTS and then the allowance."""
    parts = parts_of(fit, *measures(compared)).tolist()
    names = [*((name, meaning) for name, (_, meaning) in PARTS.items()), ALLOWANCE]
    return [(*name, part) for name, part in zip(names, parts, strict=True)]


def measures(compared: Compared) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All that the fusion reads of a check: the figures, the references' own level, and the circumstances."""
    style, questioned = compared.style, compared.questioned
    found = figures(questioned, compared.comparisons, style.stability)
    level = np.zeros_like(found) if style.level is None else style.level
    return found, level, circumstances(style, questioned, compared.model)
