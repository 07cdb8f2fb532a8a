"""Measurements that are taken once for each signature."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from ..preprocessing.signature import Signature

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
