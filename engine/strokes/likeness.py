"""Whether two pieces of handwriting are the same signature at all, whoever wrote them."""

from collections.abc import Sequence

import numpy as np

from ..model import Model
from .comparison import LOCAL, Comparison

TELLING = [LOCAL.index(name) for name in ("form", "flow", "shape 0.16")]

# A limit is this multiple of how far the references are from their nearest fellows, kept within the model's bounds.
SAME_STYLE = ("same style", 2.0)  # nearly all genuine signatures are within it, and about 95% of other people's beyond
ATTEMPT = ("attempt", 2.5)  # most imitations are within it too


def unlikeness(comparison: Comparison) -> float:
    return float(comparison.forward[:, TELLING].mean() + comparison.backward[:, TELLING].mean()) / 2


def limit(rule: tuple[str, float], nearest: Sequence[float], model: Model) -> float:
    """The greatest unlikeness that `rule` allows; `nearest` has each reference's unlikeness to its nearest fellow."""
    name, factor = rule
    least, most = model.limits[name]
    return float(np.clip(factor * np.median(nearest), least, most)) if nearest else most
