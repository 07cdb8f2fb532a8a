"""The signature as a whole: the thesis's global features (5.3.1)."""

import numpy as np
from numpy.typing import NDArray

from ...preprocessing.cache import once, points_of
from ...preprocessing.signature import Signature
from ..feature import AXIS, COUNT, RADII, RATIO, Feature, Property
from ..geometry import moment_axis, origin_of
from .baselines import find_baselines

TRIM = 0.05  # share of the strokes' pixels that the trimmed rectangle leaves out on each side; thesis 5.3.1

PROPERTIES = {  # q from Table 3.3
    "width": Property(RADII, 1.5484),
    "height": Property(RADII, 1.4929),
    "aspect ratio": Property(RATIO, 1.3410),
    "trimmed width": Property(RADII, 1.5886),
    "trimmed height": Property(RADII, 1.5007),
    "trimmed aspect ratio": Property(RATIO, 1.3443),
    "moment axis angle": Property(AXIS),
    "baseline count": Property(COUNT),
}


@once
def whole_signature(signature: Signature) -> list[Feature]:
    """One feature, whose outline is the skeleton's bounding rectangle."""
    points, origin = points_of(signature), origin_of(signature)
    cut = int(TRIM * len(points))
    low, trimmed_low, trimmed_high, high = np.sort(points, axis=0)[[0, cut, -1 - cut, -1]].astype(float)
    # Both end pixels count, which also leaves a level line some height to divide by.
    width, height = ((high - low + 1) / origin.radius).tolist()
    trimmed_width, trimmed_height = ((trimmed_high - trimmed_low + 1) / origin.radius).tolist()
    x, y = (points - (origin.x, origin.y)).T
    properties = {
        "width": width,
        "height": height,
        "aspect ratio": width / height,
        "trimmed width": trimmed_width,
        "trimmed height": trimmed_height,
        "trimmed aspect ratio": trimmed_width / trimmed_height,
        "moment axis angle": moment_axis({"mu20": x @ x, "mu11": x @ y, "mu02": y @ y}),
        "baseline count": float(len(find_baselines(signature))),
    }
    return [Feature("signature", properties, np.array([low, (high[0], low[1]), high, (low[0], high[1]), low], "f4"))]


def rectangle_of(signature: Signature) -> NDArray[np.float32]:
    """The outline of a feature that lies nowhere in particular."""
    return whole_signature(signature)[0].outline
