"""Other ways to group a page's handwriting.

The finder knows no signer, so it may join a signature to a date beside it, or part a first name from a last. The
references can tell which grouping is right.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from .boxes import Box, box_round, corners_of, cropped, reduced, union, whole_of
from .erasing import LONGEST, PAPER
from .inks import each_ink
from .marks import WIDEST_STROKE, paper_of
from .regions import Region

# All by judgement.
SIDE = 400  # pixels of the copy in which gaps are measured
GAPS = (0.3, 0.2, 0.14, 0.1, 0.07, 0.05, 0.035)  # shares of a region's length at which it is parted, in turn
TIDY_GAPS = 4  # of these, for a tidy crop: only a wide gap there suggests two people's writing
SHARES = (0.2, 0.97)  # of a region's ink, that a part may have
INKED = 0.25  # share of the darkest ink from which a pixel is ink
UNMIXED = 0.2  # the overprint of an ink that was parted from another; about that of a signature under a stamp
CRUMB = 0.005  # share of one ink below which a piece does not count for its box
NEAR = 1.2  # lengths of the shorter of two regions that may lie between them


def regroupings(region: Region, others: Sequence[Region]) -> Iterator[Region]:
    """The region joined to a neighbour, each of its inks, then its parts, those most apart first."""
    gaps = {other: _gap(region.box, other.box) for other in others if other is not region and other.page == region.page}
    yield from (_joined(region, other) for other in sorted(gaps, key=gaps.__getitem__)[:2] if gaps[other] < NEAR)
    for pixels in each_ink(region.pixels):
        _, pieces = cv2.connectedComponents((ink := _ink_in(pixels)).view(np.uint8))
        ink &= np.bincount(pieces.ravel())[pieces.astype(int)] > CRUMB * ink.sum()  # what is left of the other ink
        if ink.any():
            alone = replace(region, pixels=pixels, overprint=max(region.overprint, UNMIXED))
            yield _cropped_to(alone, ink)
    yield from _parts(region)


def overlapping(one: Region, other: Region) -> bool:
    """Whether the middle of either lies in the other."""
    first, second = corners_of(one.box), corners_of(other.box)
    apart = abs(first.mean(axis=0) - second.mean(axis=0))
    return one.page == other.page and any((2 * apart < box[2:]).all() for box in (one.box, other.box))


def _gap(one: Box, other: Box) -> float:
    first, second = corners_of(one), corners_of(other)
    between = np.maximum(first[0], second[0]) - np.minimum(first[1], second[1])
    return float(np.hypot(*between.clip(0)) / min(max(one[2:]), max(other[2:])))


def _joined(one: Region, other: Region) -> Region:
    box = union([one.box, other.box], (0, 0, *one.page_size))
    scale = min(LONGEST / max(box[2:]), *(part.pixels.shape[1] / part.box[2] for part in (one, other)))
    pixels = np.full((int(box[3] * scale) + 2, int(box[2] * scale) + 2, 3), PAPER, np.uint8)
    for part in (one, other):
        small = reduced(part.pixels, scale * part.box[2] / part.pixels.shape[1])
        x, y = ((corners_of(part.box)[0] - box[:2]) * scale).astype(int).tolist()
        window = cropped(pixels, (x, y, small.shape[1], small.shape[0]))
        np.minimum(window, small[: window.shape[0], : window.shape[1]], out=window)
    return replace(
        max(one, other, key=lambda part: part.confidence),
        box=box,
        pixels=pixels,
        overprint=max(one.overprint, other.overprint),
        hidden=np.vstack([one.hidden, other.hidden]),
    )


def _ink_in(pixels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """On a reduced copy."""
    grey = cv2.cvtColor(reduced(pixels, min(SIDE / max(pixels.shape), 1)), cv2.COLOR_RGB2GRAY)
    dark = cv2.subtract(paper_of(grey, WIDEST_STROKE), grey)
    return dark > INKED * dark.max()


def _parts(region: Region) -> Iterator[Region]:
    ink = _ink_in(region.pixels)
    distance = cv2.distanceTransform((~ink).view(np.uint8), cv2.DIST_L2, 3)
    seen = set()
    for gap in GAPS[:TIDY_GAPS] if region.is_tidy else GAPS:
        _, labels = cv2.connectedComponents((distance < gap * max(ink.shape) / 2).view(np.uint8))
        inks = np.bincount(labels[ink])
        major = [labels == label for label in np.argsort(-inks) if inks[label] > SHARES[0] * inks.sum()]
        # Initials may stand as far from their name as from a stranger's, so what a part leaves is tried too.
        for near in [*major, *((labels > 0) & ~part for part in major)]:
            amount = np.count_nonzero(near & ink)
            if SHARES[0] < amount / inks.sum() < SHARES[1] and amount not in seen:
                seen.add(amount)
                yield _part(region, near, ink)


def _part(region: Region, near: NDArray[np.bool_], ink: NDArray[np.bool_]) -> Region:
    """What lies where `near` is set; it and `ink` are reduced copies of the region."""
    height, width = region.pixels.shape[:2]
    kept = cv2.resize(near.view(np.uint8), (width, height), interpolation=cv2.INTER_NEAREST)
    paper = paper_of(region.pixels, round(WIDEST_STROKE * width / ink.shape[1]) | 1)
    return _cropped_to(replace(region, pixels=np.where(kept[..., None], region.pixels, paper)), near & ink)


def _cropped_to(region: Region, ink: NDArray[np.bool_]) -> Region:
    """With a margin round `ink`, which is a reduced copy of it."""
    points = np.argwhere(ink)[:, ::-1] / ink.shape[::-1] * region.pixels.shape[1::-1]
    window = box_round(points, 0.05 * np.ptp(points, axis=0).max(), whole_of(region.pixels))
    return _within(region, window, cropped(region.pixels, window))


def _within(region: Region, window: Box, pixels: NDArray[np.uint8]) -> Region:
    """`pixels` show the `window` of the region's own."""
    corners = corners_of(window) * region.box[2] / region.pixels.shape[1] + region.box[:2]
    return replace(region, box=box_round(corners, 0, region.box), pixels=pixels)
