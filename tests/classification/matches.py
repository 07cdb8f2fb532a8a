"""Matched features with chosen values."""

import numpy as np

from paraph.features.extract import PROPERTIES
from paraph.features.feature import Feature
from paraph.matching.common import MatchedFeature, kind_of


def matched(name, references, questioned):
    """Each number becomes a feature with that value for all its properties, and None a missing feature."""

    def feature(value):
        kind = kind_of(name)
        return None if value is None else Feature(kind, dict.fromkeys(PROPERTIES[kind], float(value)), np.zeros((2, 2)))

    return MatchedFeature(name, tuple(map(feature, references)), feature(questioned))
