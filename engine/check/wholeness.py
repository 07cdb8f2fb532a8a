"""Whether a signature differs from the references only by being cut off, by having more to it, or by a stretch.

Only a whole signature can be called `no_match`. Each test can withhold that verdict, and none can lead to `match`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from ..errors import InputError
from ..finding.boxes import box_round, corners_of, cropped, whole_of
from ..preprocessing.cache import once, points_of
from ..preprocessing.signature import RADIUS, Signature, clean, coordinates
from ..strokes.comparison import compare
from ..strokes.description import strokes_of
from ..strokes.likeness import unlikeness
from .result import Result

Lack = Literal["less", "more", "stretched"]
Side = Literal["left", "right", "top", "bottom"]

# By judgement.
KEPT = (0.4, 0.55, 0.7, 0.85)  # shares of a signature's length or height that a part has
SLACK, WHOLE = 0.17, 0.92  # how far the proportions may misjudge that share, and the share from which nothing lacks
ODD = 1.3  # factor on the references' proportions beyond which a signature may be a part, or have another part
AGREES = (0.85, 0.72)  # unlikeness that the shared part must get below, and the share of the whole's
DENSE = (0.2, 1.4)  # radii round a point in which line is counted, and how many lone strokes it must come to
NEAREST = 2  # references


def lack_of(result: Result) -> Lack | None:
    """What keeps the questioned signature from being compared as a whole, if the rest agrees with the references."""
    model, limit = result.findings.model, result.findings.style.attempt * min(AGREES[0], AGREES[1] * result.unlikeness)
    for lack, questioned, references in _readings(result):
        pairs = ((strokes_of(one, model), strokes_of(other, model)) for one in questioned for other in references)
        if any(unlikeness(compare(*pair)) < limit for pair in pairs):
            return lack
    return None


def _readings(result: Result) -> Iterator[tuple[Lack, Iterable[Signature], list[Signature]]]:
    """Each with the forms of the questioned signature and of the references that would agree if it were right."""
    own, references = result.questioned, [result.references[i] for i in result.departures.nearest[:NEAREST]]
    wider = _proportion(own) / float(np.median([_proportion(each) for each in result.references]))
    ends: list[Side] = ["left", "right"]
    for side in ends if wider < 1 / ODD else _sides_at_the_edge(own):
        share = wider if side in ends else 1 / wider
        yield "less", [own], [part for each in references for part in _parts(each, side, share)]
    yield "more", _dense_part(own), references
    if wider > ODD:
        yield "more", [part for side in ends for part in _parts(own, side, 1 / wider)], references
    if not 1 / ODD < wider < ODD:
        height, width = own.ink.shape
        yield "stretched", _cleaned(own, [cv2.resize(own.pixels, (round(width / wider), height))]), references


def _proportion(signature: Signature) -> float:
    across, down = points_of(signature).std(axis=0) + 1
    return float(across / down)


def _sides_at_the_edge(signature: Signature) -> list[Side]:
    """Those on which its ink reaches the edge of its box. A picture that it touches all round is merely tight."""
    points = coordinates(signature.mask)
    gaps = (*points.min(axis=0), *(np.subtract(signature.mask.shape[::-1], 1) - points.max(axis=0)))
    sides: list[Side] = ["left", "top", "right", "bottom"]
    touched = [side for side, gap in zip(sides, gaps, strict=True) if gap < 1]
    return touched if len(touched) < len(sides) else []


def _parts(signature: Signature, side: Side, share: float) -> list[Signature]:
    """With so much of that side cut off that about this share is left."""
    near = (kept for kept in KEPT if abs(kept - share) < SLACK)
    return [part for kept in near for part in _part(signature, side, kept)] if share < WHOLE else []


@once
def _part(signature: Signature, side: Side, kept: float) -> list[Signature]:
    axis, points = int(side in ("top", "bottom")), points_of(signature)
    low, high = points[:, axis].min(), points[:, axis].max()
    corners = corners_of(whole_of(signature.pixels))
    if side in ("left", "top"):
        corners[0, axis] = high - kept * (high - low)
    else:
        corners[1, axis] = low + kept * (high - low)
    return _cleaned(signature, [cropped(signature.pixels, box_round(corners, 0, whole_of(signature.pixels)))])


@once
def _dense_part(signature: Signature) -> list[Signature]:
    """Without a long stroke that runs off by itself, such as a swipe after signing; nothing where there is none."""
    side = round(2 * DENSE[0] * RADIUS)
    density = cv2.blur(signature.skeleton.astype(np.float32), (side, side))[signature.skeleton]
    points = points_of(signature)
    dense = points[density * side > DENSE[1]]
    if not len(dense) or np.ptp(dense, axis=0).max() * ODD > np.ptp(points, axis=0).max():
        return []
    window = box_round(dense, side / 4, whole_of(signature.pixels))
    return _cleaned(signature, [cropped(signature.pixels, window)])


def _cleaned(signature: Signature, pictures: Iterable[np.ndarray]) -> list[Signature]:
    """Those of the pictures that have enough writing left."""
    parts = []
    for pixels in pictures:
        with suppress(InputError):
            parts.append(clean(replace(signature.region, pixels=pixels)))
    return parts
