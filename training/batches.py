"""One signer's canvases, distorted together into a signer who does not exist."""

import cv2
import numpy as np

from .canvases import ZOOM, Canvas, SignerCanvases

GENUINE, FORGED = 5, 3  # canvases in a batch, in this order
OTHER_KIND = 0.4  # share of the degraded canvases that show another kind of pen
POINTS = 192  # of the layout's, for speed


def batch_of(signer: SignerCanvases, rng: np.random.Generator) -> list[np.ndarray]:
    """Canvases (batch, height, width, 4), spots from 0 to 1 on them, and the same points in sizes."""
    drawn = [
        signatures[index]
        for signatures, count in zip(signer, (GENUINE, FORGED), strict=True)
        for index in rng.permutation(len(signatures))[:count]
    ]
    degraded = rng.choice([0.1, 0.7])  # a real case is mostly all good pictures, or mostly poor ones
    chosen = [variants[(rng.random() < degraded) * (1 + (rng.random() < OTHER_KIND))] for variants in drawn]

    shear = np.diag(np.exp(rng.normal(-0.05, 0.1, 2))) + np.diag([rng.normal(0, 0.18)], 1)
    shared = _rotation(rng.uniform(-0.44, 0.44)) @ shear @ np.diag(rng.choice([-1, 1], 2))
    shared = shared[::-1] if rng.random() < 0.15 else shared
    maps = [shared @ _rotation(rng.normal(0, 0.035)) * np.exp(rng.normal(0, 0.03)) for _ in chosen]
    extent = np.max([np.ptp(canvas.pixels @ own.T, axis=0) for canvas, own in zip(chosen, maps, strict=True)], axis=0)
    size = np.maximum(np.ceil((extent / ZOOM + 8) / 16).astype(int) * 16, 32)
    warped = [_warped(canvas, own, size, rng) for canvas, own in zip(chosen, maps, strict=True)]
    return [np.array(each, np.float32) for each in zip(*warped, strict=True)]


def _warped(canvas: Canvas, linear: np.ndarray, size: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    pixels = canvas.pixels @ linear.T
    shift = (ZOOM * size - pixels.max(axis=0) - pixels.min(axis=0)) / 2 + rng.uniform(-4, 4, 2)
    fine = cv2.warpAffine(canvas.dense(), np.column_stack([linear, shift]), (ZOOM * size).tolist())
    image = cv2.resize(fine, size.tolist(), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.1:
        image[..., 2] = 0  # as if the ink had no shades
    spots = ((pixels + shift + 0.5) / ZOOM - 0.5) / size
    return image, spots[:POINTS], canvas.points[:POINTS] @ linear.T


def _rotation(radians: float) -> np.ndarray:
    return np.array([[np.cos(radians), -np.sin(radians)], [np.sin(radians), np.cos(radians)]])
