"""What makes the same differences mean more or less: the signature's nature, and what the pictures can carry."""

import numpy as np
from numpy.typing import NDArray

from ..features.strokes import Strokes
from ..matching.comparison import LOCAL
from ..matching.style import Style

OF_SIGNER = ("complexity", "unsteady form", "unsteady pressure")  # each about 0 for a typical signer
OF_PICTURES = ("black and white", "mixed tones", "coarse", "other pen")  # each 0 at best, and about 1 when bad
CIRCUMSTANCES = OF_SIGNER + OF_PICTURES

# Medians of the corpora, rounded; they only centre the figures.
TYPICAL_LENGTH = 16.0  # sizes of line
TYPICAL_LEVELS = {"learned": -1.6, "ink mass": -1.5}

FINE_ENOUGH = 100  # pixels per size; judgement: about 250 dots an inch for a signature of ordinary size
SAME_PEN = 0.15  # log ratio of widths that one pen shows between signings


def circumstances(style: Style, questioned: Strokes) -> NDArray[np.float64]:
    """The values of CIRCUMSTANCES."""
    length, pen, resolution = np.median([(r.length, r.pen, r.resolution) for r in style.references], axis=0)
    tonal = np.mean([reference.tonal for reference in style.references])
    unsteady = [
        0.0 if style.level is None else style.level[LOCAL.index(name)] - typical
        for name, typical in TYPICAL_LEVELS.items()
    ]
    values = [
        np.log(length / TYPICAL_LENGTH),
        *unsteady,
        1 - tonal * questioned.tonal,
        abs(tonal - questioned.tonal),
        max(np.log2(FINE_ENOUGH / min(resolution, questioned.resolution)), 0),
        2 * max(abs(np.log(questioned.pen / pen)) - SAME_PEN, 0),
    ]
    return np.clip(values, -1.2, 1.5)  # the range that the fit has seen
