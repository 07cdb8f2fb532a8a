"""Signatures and other handwriting for the detector's pages, each a new variant of one in stock.

All odds and ranges are by judgement.
"""

import cv2
import numpy as np
from numpy.random import Generator

from .stock import INK_LEVEL, Stock, pick, trimmed


def signature(stock: Stock, rng: Generator) -> np.ndarray:
    ink = pick(pick(stock.signers, rng), rng)
    if ink.shape[1] > 1.5 * len(ink) and rng.random() < 0.2:
        ink = _after_initial(ink, pick(pick(stock.signers, rng), rng), rng)
    return varied(ink, rng, tilt(rng))


def entry(stock: Stock, rng: Generator) -> np.ndarray:
    """Handwriting that is no signature: words from a real letter or cheque, or block letters and figures."""
    ink = pick(stock.lettering if rng.random() < 0.2 else stock.entries, rng)
    if ink.shape[1] > 500:  # a few words of a long line
        ink = ink[:, (left := rng.integers(ink.shape[1] - 350)) : left + rng.integers(350, 700)]
    return varied(ink, rng, tilt(rng) / 3)


def words(stock: Stock, rng: Generator) -> list[np.ndarray]:
    """The words of one note: entries, and stretches of long signatures."""
    found = [entry(stock, rng) for _ in range(3)]
    while len(found) < 12:
        ink = pick(pick(stock.signers, rng), rng)
        if (width := ink.shape[1]) > 2.5 * len(ink):
            length = int(width * rng.uniform(0.25, 0.7))
            part = ink[:, (left := rng.integers(width - length)) : left + length]
            found += [trimmed(part)] if part.max() > INK_LEVEL / 2 else []
    return found


def tilt(rng: Generator) -> float:
    """Degrees. Many people sign uphill."""
    return float(rng.normal(0, 3) if rng.random() < 0.75 else rng.normal(15, 14))


def varied(ink: np.ndarray, rng: Generator, degrees: float) -> np.ndarray:
    """Turned and slanted, and at times with the broken, even line of a fax."""
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1)
    matrix[:, :2] = matrix[:, :2] @ [[rng.uniform(0.8, 1.2), rng.normal(-0.05, 0.2)], [0, 1]]
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * ink.shape[::-1] @ matrix[:, :2].T
    matrix[:, 2] = -corners.min(axis=0)
    turned = cv2.warpAffine(ink, matrix, (np.ptp(corners, axis=0).astype(int) + 1).tolist())
    if rng.random() < 0.2:
        turned = cv2.threshold(turned, rng.uniform(0.15, 0.65) * turned.max(), INK_LEVEL, cv2.THRESH_BINARY)[1]
    return trimmed(turned) if turned.max() > INK_LEVEL / 4 else ink


def _after_initial(ink: np.ndarray, other: np.ndarray, rng: Generator) -> np.ndarray:
    """A name in two parts: the start of the other signature, a space, and this one."""
    height = len(ink)
    first = cv2.resize(other, (max(other.shape[1] * height // len(other), 1), height), interpolation=cv2.INTER_AREA)
    space = np.zeros((height, int(min(height, ink.shape[1] / 3) * rng.uniform(0.1, 0.7))), np.uint8)
    return np.hstack([first[:, : int(ink.shape[1] * rng.uniform(0.2, 0.8))], space, ink])
