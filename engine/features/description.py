"""Everything that is measured on one signature."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ..preprocessing.signature import Signature
from .extract import extract_features
from .feature import Feature
from .strokes import Strokes, describe_strokes


@dataclass(frozen=True, eq=False)
class Description:
    strokes: Strokes
    features: tuple[Feature, ...]


_described: WeakKeyDictionary[Signature, Description] = WeakKeyDictionary()


def describe(signature: Signature) -> Description:
    """Computed once and dropped with the signature, which may meet many sets of references."""
    if signature not in _described:
        _described[signature] = Description(describe_strokes(signature), extract_features(signature))
    return _described[signature]
