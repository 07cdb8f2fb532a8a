"""The same signature with another pen, on other paper, through another scanner."""

import cv2
import numpy as np

from paraph.preprocessing.ink import darkness
from paraph.preprocessing.signature import RADIUS, Signature, resample
from paraph.reading.picture import Picture


def degraded(signature: Signature, rng: np.random.Generator, *, other_kind: bool = False) -> Picture:
    """A random picture of `signature`; `other_kind` also redraws it with a marker, a pencil or a signing pad.

    The ranges are by judgement, and wider than the corpora's own.
    """
    grey = np.asarray(cv2.cvtColor(signature.pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    ink = darkness(grey, window=8 * signature.pen_width)
    ink = np.pad(ink / np.percentile(ink[signature.skeleton], 70), 12).clip(0, 1.5)
    if other_kind:
        ink = _other_kind(ink, np.pad(signature.mask, 12), signature.pen_width, rng)
    ink = _other_width(ink, signature.pen_width, rng)
    if rng.random() < 0.4:
        ink = resample(ink, rng.uniform(50, RADIUS) / RADIUS)
    if rng.random() < 0.15:
        return picture_of(np.where(ink > rng.uniform(0.25, 0.45), 0, 255))
    page = rng.uniform(170, 255) * (1 - rng.uniform(0.3, 0.85) * ink).clip(0)
    page = page + rng.normal(0, rng.uniform(0, 4), page.shape)
    return picture_of(recompressed(page.clip(0, 255).astype(np.uint8), int(rng.integers(30, 100))))


def recompressed(pixels: np.ndarray, quality: int) -> np.ndarray:
    _, data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED))


def picture_of(grey: np.ndarray) -> Picture:
    return Picture("degraded", np.dstack([grey.astype(np.uint8)] * 3), "")


def _other_kind(ink: np.ndarray, mask: np.ndarray, pen: float, rng: np.random.Generator) -> np.ndarray:
    """Each kind of pen answers to the hand in its own way, so little of the old pattern of light and heavy is left."""
    coarse = rng.standard_normal((ink.shape[0] // 30 + 2, ink.shape[1] // 30 + 2), np.float32)
    pattern = cv2.resize(coarse, ink.shape[::-1], interpolation=cv2.INTER_CUBIC)
    line = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), 0.25 * pen)
    if rng.random() < 0.5:  # even black, and only the width varies
        return (4 * (line - 0.42 + 0.1 * pattern.clip(-2, 2)) + 0.5).clip(0, 1) * (line > 0.05)
    tooth = cv2.GaussianBlur(rng.standard_normal(ink.shape, np.float32), (0, 0), 1)
    return line * (0.3 + ink) ** rng.uniform(0, 0.7) * np.exp(0.25 * pattern + rng.uniform(0.2, 0.9) * tooth)


def _other_width(ink: np.ndarray, pen: float, rng: np.random.Generator) -> np.ndarray:
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    change = rng.uniform(-1 if pen > 4.5 else 0, 1.7 if pen < 4.5 else 1)  # pixels on each side of the stroke
    while change > 0:
        ink = ink + min(change, 1) * (cv2.dilate(ink, cross) - ink)
        change -= 1 if change > 1 else change
    if change < 0:
        ink = ink - change * (cv2.erode(ink, cross) - ink)
    ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 1.1)) ** rng.uniform(0.7, 1.3)
    if rng.random() < 0.2:  # a dry ballpoint, or rough paper
        ink *= 1 + rng.uniform(0.2, 0.9) * cv2.GaussianBlur(rng.standard_normal(ink.shape, np.float32), (0, 0), 1)
    return ink / np.percentile(ink[ink > 0.3 * ink.max()], 85)
