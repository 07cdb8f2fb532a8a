"""How far one kind of feature lies from the references: what sets the thesis's other classifiers (6.1.2) apart."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from ..model import Model
from .deviations import Deviations

# Both are written by training/classifiers.py.
CORRELATIONS, NETWORK = "correlations.json", "network.json"

# Both were chosen on the fitting signers.
MISSING = 2.0  # standard deviations that each property of a missing feature counts as
SHRINKAGE = 0.5  # share of the correlations that is given up, because each signer's own differ from the pooled ones

Distance = Callable[[Deviations, Model], float]


def threshold(found: Deviations, model: Model) -> float:
    """The sum of the absolute deviations, per property."""
    return float((np.abs(found.normal).sum() + MISSING * found.missing.sum()) / found.tested.sum())


def ellipsoid(found: Deviations, model: Model) -> float:
    """The Mahalanobis distance with a diagonal covariance, per property."""
    return _radius(found, np.eye(len(found.properties)))


def multivariate(found: Deviations, model: Model) -> float:
    """The Mahalanobis distance with the correlations among a feature's properties, pooled over many signers."""
    return _radius(found, _precision(found.kind, found.properties, model))


def quartile(found: Deviations, model: Model) -> float:
    """The share of the properties that are missing or beyond the fences."""
    return float((found.outside | found.missing).sum() / found.tested.sum())


def neural(found: Deviations, model: Model) -> float:
    """The network's cost of each property, averaged with the importance that it learned for each."""
    network = model.table(NETWORK)
    known = network["importance"].get(found.kind, {})
    importance = np.array([known.get(name, 1.0) for name in found.properties]) * found.tested
    layers = {name: np.array(values) for name, values in network["layers"].items()}
    return float(np.average(costs(inputs_of(found), layers), weights=importance))


def inputs_of(found: Deviations) -> np.ndarray:
    """(features, properties, 3): the property's absolute deviation, its feature's mean of those, and 1 if missing."""
    size = np.abs(found.normal)
    whole = size.sum(axis=1, keepdims=True) / found.tested.sum(axis=1, keepdims=True)
    return np.stack(np.broadcast_arrays(size, whole, found.missing), axis=-1)


def costs(inputs: Any, layers: Mapping[str, Any]) -> Any:
    """One hidden layer of softsign units, for numpy and torch alike.

    No weight is negative, so the cost starts at 0 and rises with every input.
    """
    hidden, idle = inputs @ abs(layers["hidden"]) + layers["bias"], layers["bias"]
    return (hidden / (1 + abs(hidden)) - idle / (1 + abs(idle))) @ abs(layers["output"])


def _radius(found: Deviations, precision: np.ndarray) -> float:
    squares = (found.normal @ precision * found.normal).sum() + MISSING**2 * found.missing.sum()
    return float(np.sqrt(squares / found.tested.sum()))


@cache
def _precision(kind: str, properties: tuple[str, ...], model: Model) -> np.ndarray:
    """Scaled to the ellipsoid's mean square. A property that the fit has not seen counts as independent."""
    known = model.table(CORRELATIONS).get(kind, {})
    correlations = np.array([[known.get(a, {}).get(b, float(a == b)) for b in properties] for a in properties])
    precision = np.linalg.inv((1 - SHRINKAGE) * correlations + SHRINKAGE * np.eye(len(properties)))
    return precision * len(properties) / np.trace(precision @ correlations)


DISTANCES: Mapping[str, Distance] = {
    each.__name__: each for each in (threshold, ellipsoid, quartile, multivariate, neural)
}
