"""The feature extractors by name."""

from collections.abc import Callable, Iterable, Mapping

from ..preprocessing.signature import Signature
from .feature import Feature, Property
from .named import baselines, envelopes, lean, loops, parts, quality, whole
from .own import own_features

Extractor = Callable[[Signature], Iterable[Feature]]  # within a kind, the most prominent feature comes first

FEATURES: Mapping[str, Extractor] = {
    "global": whole.whole_signature,
    "baselines": baselines.find_baselines,
    "loops": loops.find_loops,
    "strokes": parts.find_strokes,
    "endpoints": parts.find_endpoints,
    "junctions": parts.find_junctions,
    "structure": parts.find_structure,
    "intensity": quality.find_intensity,
    "endings": quality.find_endings,
    "tremor": quality.find_tremor,
    "slopes": lean.find_slopes,
    "angle": lean.find_angle,
    "envelopes": envelopes.find_envelopes,
}

PROPERTIES: Mapping[str, Mapping[str, Property]] = {  # by kind
    "signature": whole.PROPERTIES,
    "baseline": baselines.PROPERTIES,
    "loop": loops.PROPERTIES,
    **parts.PROPERTIES,
    **quality.PROPERTIES,
    **lean.PROPERTIES,
    **envelopes.PROPERTIES,
}


def extract_features(signature: Signature, extractors: Iterable[Extractor] = FEATURES.values()) -> tuple[Feature, ...]:
    """What each extractor finds, in turn.

    Paraph's own measure on the skeleton, which a broader pen leaves where it was. Lengths are in RMS radii; positions
    are to the right of the centroid and above it; angles are degrees anticlockwise from the horizontal.
    """
    return tuple(
        feature
        for extract in extractors
        for feature in (
            extract(signature) if extract in FEATURES.values() else own_features(extract(signature), signature)
        )
    )
