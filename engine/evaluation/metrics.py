"""Error rates from two score arrays. Higher is more like the signer; a tie with the threshold is accepted."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def error_curve(genuine: ArrayLike, forged: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """FAR (falling) and FRR (rising) at every threshold that makes a difference."""
    genuine, forged = np.sort(genuine), np.sort(forged)
    thresholds = np.append(np.union1d(genuine, forged), np.inf)
    return 1 - np.searchsorted(forged, thresholds) / forged.size, np.searchsorted(genuine, thresholds) / genuine.size


def equal_error_rate(genuine: ArrayLike, forged: ArrayLike) -> float:
    """The rate at which FAR and FRR cross, interpolated between neighbouring thresholds."""
    far, frr = error_curve(genuine, forged)
    return float(np.interp(0, frr - far, frr))


def cllr(genuine: ArrayLike, forged: ArrayLike) -> float:
    """The cost of log10 likelihood ratios (Brümmer and du Preez, 2006): 0 is perfect, 1 is saying nothing."""
    bits = np.log2(10)
    missed, fooled = np.logaddexp2(0, np.multiply(genuine, -bits)), np.logaddexp2(0, np.multiply(forged, bits))
    return float((missed.mean() + fooled.mean()) / 2)
