"""Measurements that are taken once for each signature."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .signature import Signature, coordinates

T = TypeVar("T")


def once(measure: Callable[[Signature], T]) -> Callable[[Signature], T]:
    """Keeps the outcome for as long as the signature lives, so the outcome must not refer to the signature."""
    kept: WeakKeyDictionary[Signature, T] = WeakKeyDictionary()

    @wraps(measure)
    def measured(signature: Signature) -> T:
        if signature not in kept:
            kept[signature] = measure(signature)
        return kept[signature]

    return measured


@once
def points_of(signature: Signature) -> NDArray[np.float32]:
    """The (x, y) of the skeleton's pixels, in reading order."""
    return coordinates(signature.skeleton)
