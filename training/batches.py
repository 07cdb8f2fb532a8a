"""One signer's canvases, distorted together into a signer who does not exist. The ranges are by judgement."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from paraph.strokes.canvas import PIXELS_PER_SIZE, view, view_size
from paraph.strokes.layout import rotation

from .canvases import Canvas, SignerCanvases

GENUINE, FORGED = 5, 3  # canvases in a batch, at most
DEGRADED = (0.1, 0.1, 0.7, 0.9)  # share of a batch, one of these: a real case is mostly good pictures, or mostly poor
OTHER_KIND = 0.4  # share of the degraded canvases that show another kind of pen
POINTS = 192  # of the layout's, for speed
BENDING = 0.04  # sizes by which each of four waves moves the strokes

Bend = Callable[[np.ndarray], np.ndarray]  # from places to how far they move, in sizes


class Batch(NamedTuple):
    images: np.ndarray  # (count, height, width, 4), the genuine ones first
    spots: np.ndarray  # (count, POINTS, 2), from 0 to 1 across them
    points: np.ndarray  # the same in sizes


def batch_of(signer: SignerCanvases, rng: np.random.Generator) -> Batch:
    drawn = [
        signatures[index]
        for signatures, count in ((signer.genuine, GENUINE), (signer.forged, FORGED))
        for index in rng.permutation(len(signatures))[:count]
    ]
    chosen = pictures_of(drawn, rng.choice(DEGRADED), rng)
    shear = np.diag(np.exp(rng.normal(-0.05, 0.1, 2))) + np.diag([rng.normal(0, 0.18)], 1)
    shared = rotation(rng.uniform(-15, 15)) @ shear @ np.diag(rng.choice([-1, 1], 2))
    shared = shared[::-1] if rng.random() < 0.15 else shared
    maps = [shared @ rotation(rng.normal(0, 5)) @ np.diag(np.exp(rng.normal(0, 0.03, 2))) for _ in chosen]
    batch = viewed(chosen, maps, rng)
    batch.images[rng.random(len(chosen)) < 0.1, ..., 2] = 0  # as if the ink had no shades
    if rng.random() < 0.7:
        waves, phases, moves = rng.normal(0, 2, (2, 4)), rng.uniform(0, 2 * np.pi, 4), rng.normal(0, BENDING, (4, 2))
        _bend(batch, lambda places: np.sin(places @ waves + phases) @ moves)
    return batch


def pictures_of(signatures: Sequence[Sequence[Canvas]], degraded: float, rng: np.random.Generator) -> list[Canvas]:
    """One canvas of each signature, degraded with that chance."""
    return [variants[(rng.random() < degraded) * (1 + (rng.random() < OTHER_KIND))] for variants in signatures]


def viewed(canvases: Sequence[Canvas], maps: Sequence[np.ndarray], rng: np.random.Generator) -> Batch:
    """Each lined up with the others, and then under its own linear map."""
    pairs = [(canvas, own @ rotation(canvas.turn)) for canvas, own in zip(canvases, maps, strict=True)]
    size = view_size(np.max([np.ptp(canvas.pixels @ own.T, axis=0) for canvas, own in pairs], axis=0) + 8)
    rows = []
    for canvas, own in pairs:
        image, spots = view(canvas.dense(), canvas.pixels, own, size, rng.uniform(-4, 4, 2))
        rows.append((image, spots[:POINTS] / size, canvas.points[:POINTS] @ own.T))
    return Batch(*(np.array(each, np.float32) for each in zip(*rows, strict=True)))


def _bend(batch: Batch, bend: Bend) -> None:
    """In place, and each about its own centre, so that the same letters bend alike."""
    size = np.array(batch.images.shape[2:0:-1])
    coarse = np.dstack(np.meshgrid(*(np.arange(3.5, side, 8) for side in size)))
    grid = np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size)))
    for image, spots, points in zip(*batch, strict=True):
        centre = spots[0] * size - points[0] * PIXELS_PER_SIZE
        moves = (PIXELS_PER_SIZE * bend((coarse - centre) / PIXELS_PER_SIZE)).astype(np.float32)
        image[:] = cv2.remap(image, grid + cv2.resize(moves, size.tolist()), None, cv2.INTER_LINEAR)
        start = points.copy()
        for _ in range(3):  # a picture is resampled backwards, so the points need the inverse
            points[:] = start - bend(points)
        spots[:] = (points * PIXELS_PER_SIZE + centre) / size
