"""Whether two pieces of handwriting are the same signature at all, whoever wrote them."""

from collections.abc import Sequence

import numpy as np

from .comparison import LOCAL, Comparison

TELLING = [LOCAL.index(name) for name in ("form", "flow", "shape 0.16")]

# A limit is a multiple of how far the references are from their nearest fellows, kept between two bounds. Measured on
# the fitting signers with the shipped descriptors; other descriptors need them measured again.
SAME_STYLE = (2.0, 0.2, 0.24)  # nearly all genuine signatures are within it, and about 95% of other people's beyond
ATTEMPT = (2.5, 0.21, 0.29)  # most imitations are within it too


def unlikeness(comparison: Comparison) -> float:
    return float(comparison.forward[:, TELLING].mean() + comparison.backward[:, TELLING].mean()) / 2


def limit(rule: tuple[float, float, float], nearest: Sequence[float]) -> float:
    """The greatest unlikeness that `rule` allows; `nearest` has each reference's unlikeness to its nearest fellow."""
    factor, least, most = rule
    return float(np.clip(factor * np.median(nearest), least, most)) if nearest else most
