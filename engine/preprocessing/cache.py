"""Measurements that are taken once for each signature."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .signature import Signature, coordinates

P = ParamSpec("P")
T = TypeVar("T")


def once(measure: Callable[Concatenate[Signature, P], T]) -> Callable[Concatenate[Signature, P], T]:
    """Keeps the outcome for as long as the signature lives, so the outcome must not refer to the signature."""
    kept: WeakKeyDictionary[Signature, dict[object, T]] = WeakKeyDictionary()

    @wraps(measure)
    def measured(signature: Signature, /, *arguments: P.args, **named: P.kwargs) -> T:
        known, key = kept.setdefault(signature, {}), (*arguments, *named.items())
        if key not in known:
            known[key] = measure(signature, *arguments, **named)
        return known[key]

    return measured


@once
def points_of(signature: Signature) -> NDArray[np.float32]:
    """The (x, y) of the skeleton's pixels, in reading order."""
    return coordinates(signature.skeleton)
