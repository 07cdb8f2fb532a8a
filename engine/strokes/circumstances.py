"""What makes the same differences mean more or less: the signature's nature, and what the pictures can carry."""

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .comparison import LOCAL
from .description import Strokes
from .style import Style, best_half

OF_SIGNER = ("complexity", "unsteady form", "unsteady pressure")  # each about 0 for a typical signer
OF_PICTURES = (
    "black and white",
    "mixed tones",
    "coarse",
    "other width",
    "other pen",
    "cut from print",
    "references cut from print",
)  # each 0 at best, and about 1 when bad
CIRCUMSTANCES = OF_SIGNER + OF_PICTURES

FINE_ENOUGH = 100  # pixels per size; judgement: about 250 dots an inch for a signature of ordinary size
SAME_WIDTH, SAME_SHADING = 0.15, 0.25  # log ratios that one pen shows between signings


def circumstances(style: Style, questioned: Strokes, model: Model) -> NDArray[np.float64]:
    """The values of CIRCUMSTANCES. The model's typical length and levels only centre them."""
    length, resolution = np.median([(r.length, r.resolution) for r in style.references], axis=0)
    # Against the closest half, as the differences are taken.
    width, shading = best_half(np.abs(np.array([_pen(r) for r in style.references]) - _pen(questioned)))
    tonal = np.mean([reference.tonal for reference in style.references])
    unsteady = [
        0.0 if style.level is None else style.level[LOCAL.index(name)] - typical
        for name, typical in model.limits["levels"].items()
    ]
    values = [
        np.log(length / model.limits["length"]),
        *unsteady,
        1 - tonal * questioned.tonal,
        abs(tonal - questioned.tonal),
        max(np.log2(FINE_ENOUGH / min(resolution, questioned.resolution)), 0),
        2 * max(width - SAME_WIDTH, 0),
        1.5 * max(shading - SAME_SHADING, 0),
        _harm(questioned),
        np.mean([_harm(reference) for reference in style.references]),
    ]
    return np.clip(np.array(values, float), -1.2, 1.5)  # the range that the fit has seen


def _harm(strokes: Strokes) -> float:
    """The first crossings of print cost a genuine signature's score most, so it goes by the root."""
    return float(2 * strokes.overprint**0.5)


def _pen(strokes: Strokes) -> NDArray[np.float32]:
    return np.log([strokes.pen, strokes.shading + 0.1], dtype=np.float32)  # an even line's shading is only noise
