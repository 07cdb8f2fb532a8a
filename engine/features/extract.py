"""The feature extractors by name."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..preprocessing.signature import Signature
from .feature import Feature, Property
from .named import baselines, envelopes, lean, loops, parts, quality, whole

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
        for feature in (extract(signature) if extract in FEATURES.values() else _checked(extract, signature))
    )


def _checked(extract: Extractor, signature: Signature) -> list[Feature]:
    """What a user's extractor finds. A value that is not a number would fail its test without a word."""
    found = extract(signature)
    features = list(found) if isinstance(found, Iterable) else [found]
    for feature in features:
        if not isinstance(feature, Feature):
            raise InputError(f"{signature.name}: a feature extractor gave a {type(feature).__name__}. Return Features.")
        if not all(map(math.isfinite, (*feature.properties.values(), *feature.key))):
            raise InputError(
                f"{signature.name}: a property or the key of the feature {feature.kind!r} is not a finite number. "
                "Leave out a feature that cannot be measured."
            )
    outlines = (np.asarray(each.outline, np.float32).reshape(-1, 2) for each in features)
    return [
        replace(each, outline=outline if len(outline) else whole.rectangle_of(signature))
        for each, outline in zip(features, outlines, strict=True)
    ]
