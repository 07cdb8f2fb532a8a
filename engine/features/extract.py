"""Every named feature of one signature."""

from collections.abc import Mapping

from ..preprocessing.signature import Signature, coordinates
from . import baselines, loops, whole
from .feature import Feature, Property
from .geometry import origin_of

PROPERTIES: Mapping[str, Mapping[str, Property]] = {
    "signature": whole.PROPERTIES,
    "baseline": baselines.PROPERTIES,
    "loop": loops.PROPERTIES,
}


def extract_features(signature: Signature) -> tuple[Feature, ...]:
    """The signature as a whole, then its baselines, then its loops, each kind with the largest first.

    All are measured on the skeleton, which a broader pen leaves where it was. Lengths are in RMS radii; positions
    are to the right of the centroid and above it; angles are degrees anticlockwise from the horizontal.
    """
    points = coordinates(signature.skeleton)
    origin = origin_of(points)
    lines = baselines.find_baselines(signature.skeleton, points, origin)
    return (
        whole.whole_signature(points, origin, baseline_count=len(lines)),
        *lines,
        *loops.find_loops(signature.skeleton, origin),
    )
