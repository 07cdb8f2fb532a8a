"""What a user's extractor finds, held to what the later stages rely on."""

import math
from collections.abc import Iterable

import numpy as np

from ..errors import InputError
from ..preprocessing.signature import Signature
from .feature import Feature, Property
from .named.whole import rectangle_of


def own_features(found: object, signature: Signature) -> list[Feature]:
    """With plain numbers, and an outline for each. A value that is not a number would fail its test without a word."""
    return [_plain(each, signature) for each in (found if isinstance(found, Iterable) else [found])]


def _plain(feature: object, signature: Signature) -> Feature:
    if not isinstance(feature, Feature):
        raise InputError(f"{signature.name}: a feature extractor gave a {type(feature).__name__}. Return Features.")
    start = f"{signature.name}: the feature {feature.kind!r}"
    try:
        properties = {str(name): float(value) for name, value in feature.properties.items()}
        key = tuple(np.asarray(feature.key, float).ravel().tolist())
        outline = np.asarray(feature.outline, np.float32).reshape(-1, 2)
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            f"{start} cannot be read ({error}). Give its properties as numbers by name, and its outline as x, y."
        ) from error
    if not (key and all(map(math.isfinite, (*properties.values(), *key))) and np.isfinite(outline).all()):
        raise InputError(
            f"{start} has a property, a key or an outline that is not made of finite numbers. "
            "Leave out a feature that cannot be measured."
        )
    if not all(isinstance(each, Property) and each.unit.least_spread > 0 for each in feature.declared.values()):
        raise InputError(f"{start} is declared wrongly. Give each a Property whose unit has a least spread above 0.")
    return Feature(
        str(feature.kind), properties, outline if len(outline) else rectangle_of(signature), key, feature.declared
    )
