"""A picture of one signature and nothing else comes back as it is, since cutting can only harm it."""

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .boxes import (
    Box,
    corners_of,
    cropped,
    grown,
    mask_of,
    reduced,
    scale_for,
    shared,
    union,
    whole_of,
)
from .detection import PROBABLE, Detection, Look
from .erasing import excerpt
from .finds import MARGIN, Find
from .flaws import flaw_of, ink_in
from .looks import FILLING, LARGE, STRAY, glance_at, ink_beside, inked_in, span_of
from .marks import LIKELY, marks_in

# By judgement, from crops of the fitting signers.
ROOMY = 0.75  # share of a picture's length; where its ink spans less, that part gets a glance of its own
UNBOXED = 0.4  # share of a crop's ink that may lie outside the detector's boxes
TABLE = 0.15  # share of a picture; where more is neither paper nor handwriting, it is no crop
SHADED = 0.75  # share of the paper's brightness below which a margin is no paper
OVERLAPPING = 0.15  # share of a find in a crop that another part of its signature covers
WORDS = (3, 1.35)  # finds in a crop that may be the words of one name, and their height over that of the tallest
SKETCH, STUDY = 36_000, 110_000  # pixels in which a crop is searched for print: first, and where that leaves doubt
THINNING = 0.75  # scale below which a sketch can lose a line
DOUBT = 0.03  # print ratio in a sketch that a thin signing line reaches


def as_it_is(page: NDArray[np.uint8], glance: Look, model: Model) -> Find | None:
    """The whole picture, if it shows one signature and nothing else."""
    if not ink_in(glance.dark).any():
        return None
    whole, inked = glance.area, grown(inked_in(glance), 2 * MARGIN, glance.area)
    if max(inked[2:]) < ROOMY * max(whole[2:]):
        glance = glance_at(page, inked, model)
    if not (seen := glance.found or glance.faint[:1]) or not _shows_one(seen, glance):
        return None
    for pixels in (SKETCH, STUDY):
        marks = marks_in(reduced(cropped(page, inked), scale := scale_for(inked, pixels)), model)
        if marks.has_print or marks.print_ratio() < DOUBT or scale > THINNING:
            break
    tight = np.count_nonzero(corners_of(inked) == corners_of(whole)) >= 3  # sides that the ink reaches
    bare = not marks.has_print and ink_beside([each.box for each in seen], glance) < UNBOXED
    on_table = np.mean((marks.other > LIKELY) & (marks.hand < LIKELY)) > TABLE
    if on_table or not ((glance.found and bare) or (tight and marks.is_flourish)):
        return None
    is_crop = max(inked[2:]) > FILLING * max(whole[2:]) and _is_paper_round(inked, page)
    box = whole if is_crop else grown(inked_in(glance), MARGIN, whole)
    flaw = flaw_of(marks.dark, ink_in(marks.dark), scale)
    return Find(box, excerpt(page, box), seen[0].signature, alone=True, flaw=flaw)


def _shows_one(seen: list[Detection], glance: Look) -> bool:
    """Whether the finds are one signature, or its words. People crop round one, so what nearly touches it belongs."""
    if span_of(seen[0], glance) < LARGE:
        return False
    boxes = [each.box for each in seen if each.handwriting >= PROBABLE] or [seen[0].box]
    heights = [min(box[2:]) for box in boxes]
    in_line = min(union(boxes, glance.area)[2:]) < WORDS[1] * max(heights) and len(boxes) <= WORDS[0]
    spaces = max(union(boxes, glance.area)[2:]) - sum(max(box[2:]) for box in boxes)
    parts = all(shared(box, boxes[0]) > OVERLAPPING for box in boxes)
    return parts or (in_line and spaces < max(heights))


def _is_paper_round(box: Box, page: NDArray[np.uint8]) -> bool:
    """And no table, which a glance takes for a shadow."""
    stride = max(page.shape) // 64 + 1
    grey = page[::stride, ::stride].max(axis=2)
    outside = grey[~mask_of([box], whole_of(page), grey.shape)]
    return np.count_nonzero(outside < SHADED * np.percentile(grey, 90)) < STRAY * grey.size
