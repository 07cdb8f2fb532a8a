"""The same signature with another pen, on other paper, through another scanner."""

import cv2
import numpy as np

from paraph.preprocessing.ink import darkness
from paraph.preprocessing.signature import RADIUS, Signature, resample
from paraph.reading.picture import Picture

BORDER = 12  # pixels of paper into which a stroke may widen


def degraded(signature: Signature, rng: np.random.Generator, *, other_kind: bool = False) -> Picture:
    """A random picture of `signature`; `other_kind` also redraws it with a marker, a pencil or a signing pad.

    The ranges are by judgement, and wider than the corpora's own.
    """
    grey = np.asarray(cv2.cvtColor(signature.pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    ink = darkness(grey, window=8 * signature.pen_width)
    ink = np.pad(ink / np.percentile(ink[signature.skeleton], 70), BORDER).clip(0, 1.5)
    if other_kind and rng.random() < 0.3:
        distance = cv2.distanceTransform((~np.pad(signature.skeleton, BORDER)).view(np.uint8), cv2.DIST_L2, 5)
        ink = (rng.uniform(1.5, 3.5) - cv2.GaussianBlur(distance, (0, 0), 1)).clip(0, 1)
    elif other_kind:
        ink = _other_kind(ink, np.pad(signature.mask, BORDER), signature.pen_width, rng)
    ink = _other_width(ink, signature.pen_width, rng)
    if rng.random() < 0.25:
        ink = _badly_cut_out(ink, rng)
    if rng.random() < 0.25:
        return picture_of(faxed(ink, rng))
    if rng.random() < 0.4:
        ink = resample(ink, rng.uniform(50, RADIUS) / RADIUS)
    page = rng.uniform(170, 255) * (1 - rng.uniform(0.3, 0.85) * ink).clip(0)
    page = page + rng.normal(0, rng.uniform(0, 4), page.shape)
    return picture_of(recompressed(page.clip(0, 255).astype(np.uint8), int(rng.integers(30, 100))))


def recompressed(pixels: np.ndarray, quality: int) -> np.ndarray:
    _, data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED))


def picture_of(grey: np.ndarray) -> Picture:
    return Picture("degraded", np.dstack([grey.astype(np.uint8)] * 3), "")


def faxed(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Black and white, at 100 to 300 dots an inch and sometimes half as many rows, with thin strokes broken."""
    size = np.multiply(ink.shape[::-1], rng.uniform(45, RADIUS) / RADIUS)
    dots = cv2.resize(ink, (size / (1, 1 + (rng.random() < 0.2))).astype(int).tolist(), interpolation=cv2.INTER_AREA)
    dots = dots * (
        1 + rng.uniform(0, 0.6) * cv2.GaussianBlur(rng.standard_normal(np.shape(dots), np.float32), (0, 0), 0.7)
    )
    page = np.where(dots > rng.uniform(0.15, 0.55) * np.percentile(dots[dots > 0.3 * dots.max()], 85), 0, 255)
    return cv2.resize(page.astype(np.uint8), size.astype(int).tolist(), interpolation=cv2.INTER_NEAREST)


def _badly_cut_out(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """With what the finder may leave of print: a signing line, stubs where strokes crossed it, and gaps."""
    height, width = ink.shape
    places, left, lost = np.argwhere(ink > 0.5)[:, ::-1], np.zeros_like(ink), np.zeros_like(ink)
    along, pen = np.array([1, rng.normal(0, 0.05)]), int(rng.integers(2, 5))

    def line(layer: np.ndarray, start: np.ndarray, step: np.ndarray, thickness: int) -> None:
        cv2.line(layer, start.astype(int).tolist(), (start + step).astype(int).tolist(), 1, thickness)

    if rng.random() < 0.4:
        line(left, rng.uniform((-0.3, 0.5), (0.4, 0.95)) * (width, height), along * rng.uniform(0.3, 1.3) * width, pen)
    for place in places[rng.integers(len(places), size=rng.integers(2, 14))]:
        direction = (along if rng.random() < 0.6 else along[::-1]) * rng.choice([-1, 1])
        if rng.random() < 0.6:
            line(left, place, direction * rng.uniform(6, 30), pen)
        else:
            line(lost, place, direction * 15, 9)
    return np.maximum(ink * (1 - lost), cv2.GaussianBlur(left, (0, 0), 0.7) * np.float32(rng.uniform(0.6, 1.1)))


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
