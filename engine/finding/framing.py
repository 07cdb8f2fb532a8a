"""The part of a large picture that is worth searching. A photo of a signed sheet is mostly bare paper and table."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .boxes import Box, box_round, reduced, whole_of
from .glance import GLANCE
from .marks import LIKELY, marks_in, paper_of
from .views import scale_for

# All by judgement.
LARGE = 2_000_000  # pixels from which a picture may be a whole sheet rather than a crop
SKETCH = 300_000  # pixels of the copy in which marks are sought
STROKE = 11  # pixels of that copy; anything wider is a shadow
MARK = 0.04  # darkness from which there is a mark; faint pencil has it, and the noise of a reduced photo has not
APART = 0.05  # share of the picture's length; nearer marks are one patch
DUST = 0.02  # the same, below which a patch is too short to be a signature
SMALL = 0.3  # share of the picture's area that the patch may cover
TINT = 0.3  # log ratio by which light and shade change the balance of a sheet's colours
ASTRAY = 20  # pixels of a glance that may look like handwriting outside it


def framed(page: NDArray[np.uint8]) -> Box:
    """The box round the only patch of marks on the paper, or else the whole page."""
    whole = whole_of(page)
    if whole[2] * whole[3] < LARGE:
        return whole
    sketch = reduced(page, scale_for(whole, SKETCH))
    grey = cv2.cvtColor(sketch, cv2.COLOR_RGB2GRAY)
    marked = grey < cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((STROKE, STROKE), np.uint8)) * np.float32(1 - MARK)
    patches = _patches(marked)
    if len(patches) != 1 or np.ptp(patches[0], axis=0).prod() > SMALL * marked.size:
        return whole
    (left, top), (right, bottom) = patches[0]
    marked[top:bottom, left:right] = False
    if marked.any() and _has_handwriting(sketch, marked, sketch[top:bottom, left:right]):
        return whole
    corners = patches[0] * np.divide(whole[2:], marked.shape[::-1])
    return box_round(corners, 0.08 * np.ptp(corners, axis=0).max(), whole)


def _patches(marked: NDArray[np.bool_]) -> list[np.ndarray]:
    """The two corners of each. What reaches the picture's edge is taken for the table's grain, and left out."""
    reach, sides = round(APART * max(marked.shape) / 2), np.array(marked.shape[::-1])
    grown = cv2.dilate(marked.view(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))
    boxes = cv2.connectedComponentsWithStats(grown)[2][1:, :4]
    patches = (np.array([box[:2] + reach, box[:2] + box[2:] - reach]) for box in boxes)
    inner = (patch for patch in patches if (patch[0] > reach).all() and (patch[1] < sides - reach).all())
    return [patch for patch in inner if np.ptp(patch, axis=0).max() > DUST * sides.max()]


def _has_handwriting(sketch: NDArray[np.uint8], marked: NDArray[np.bool_], sheet: NDArray[np.uint8]) -> bool:
    """Whether a glance sees any among the `marked` pixels, on a ground of the `sheet`'s colour."""
    small = reduced(sketch, scale_for(whole_of(sketch), GLANCE))
    near = cv2.resize(marked.astype(np.float32), small.shape[1::-1], interpolation=cv2.INTER_AREA) > 0
    ground, own = paper_of(small, STROKE // 2) + np.float32(1), np.median(sheet, axis=(0, 1)) + 1
    near &= np.ptp(np.log(ground / own), axis=2) < TINT  # a glance takes the grain of wood for handwriting
    return bool(near.any() and np.count_nonzero(marks_in(small).hand[near] > LIKELY) > ASTRAY)
