"""Which strokes belong to the handwriting in a box."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .boxes import Box, box_round, covers, cropped, grown, mask_of, reduced, union, whole_of
from .colours import by_colour
from .detection import Detection
from .flaws import Flaw, flaw_of, ink_in
from .marks import LIKELY, Marks, marks_in

MOST_ENLARGED = 2  # times; more only blurs a small signature
CLOSE = 360  # pixels of a signature's length; the middle of what the network was fitted on
# By judgement, from sheets of cut-outs.
CONTEXT = 0.16  # lengths round a box that are looked at, for strokes that run on and to see where rules do
SLACK = 0.03  # lengths by which the detector's box may be too tight
SURE = 0.65  # the chance of handwriting that a piece must reach somewhere
WITHIN = (0.5, 0.12)  # a piece belongs if the box has this share of it, or if it is this share of the box's ink
BESIDE = (
    0.45,
    0.03,
    0.8,
)  # a piece in the same line belongs within this gap, in heights, with this ink and this chance
NEARLY_TOUCHING = 0.08  # heights within which it belongs in any direction
GROWTH, MOST_LOOKS = 1.3, 4  # factor on a box's length from which it was seen at the wrong scale
SCANT = 0.15  # share of a box's ink; where less looks like handwriting it holds print, unless the user marked it


@dataclass(frozen=True, eq=False)
class Cut:
    area: Box  # the part of the page that the maps show
    marks: Marks
    own: NDArray[np.bool_]
    flaw: Flaw | None

    @property
    def scale(self) -> NDArray[np.float64]:
        """Pixels of the maps to a pixel of the page, across and down."""
        return np.divide(self.own.shape[::-1], self.area[2:])

    @property
    def printed(self) -> NDArray[np.bool_]:
        return self.marks.other > LIKELY

    @property
    def corners(self) -> np.ndarray:
        """Of the strokes, on the page."""
        x, y, width, height = cv2.boundingRect(self.own.view(np.uint8))
        return np.array([(x, y), (x + width, y + height)]) / self.scale + self.area[:2]


def cut_out(
    page: NDArray[np.uint8], found: Detection, others: Sequence[Box], model: Model, *, marked: Box | None = None
) -> Cut:
    """A stroke may leave the box, but not for one of the `others`, and none leaves a box that the user `marked`."""
    whole = whole_of(page)
    for _ in range(MOST_LOOKS):  # the detector may have boxed only a part
        cut = _cut(page, found, others, model, marked)
        if not cut.own.any():
            break
        box = union([found.box, box_round(cut.corners, 0, whole)], whole)
        if covers(cut.area, grown(box, SLACK, whole)) and max(box[2:]) < GROWTH * max(found.box[2:]):
            break
        found = replace(found, box=box)
    return cut


def _cut(page: NDArray[np.uint8], found: Detection, others: Sequence[Box], model: Model, marked: Box | None) -> Cut:
    whole = whole_of(page)
    area, scale = grown(found.box, CONTEXT, whole), min(CLOSE / max(found.box[2:]), MOST_ENLARGED)
    marks = by_colour(marks_in(reduced(cropped(page, area), scale), model))
    inside, theirs, allowed = (
        mask_of(boxes, area, marks.dark.shape) for boxes in ([grown(found.box, SLACK, whole)], others, [marked or area])
    )
    if flaw_of(marks.dark, ink := ink_in(marks.dark * (inside & allowed)), scale) is Flaw.BLURRED:
        return Cut(area, replace(marks, hand=ink.astype(np.float32)), ink, Flaw.BLURRED)
    weights = marks.dark**2 * (inside & allowed)  # squared, so that a pale pattern counts for little
    scant = weights[marks.hand > LIKELY].sum() < SCANT * weights.sum()
    if scant and not marked:
        return Cut(area, marks, np.zeros_like(inside), Flaw.NO_HANDWRITING)
    if scant or not marks.has_print:
        marks = replace(marks, hand=(marks.hand + marks.other * inside).clip(max=1), other=marks.other * ~inside)
    own = _strokes(marks.hand, inside, theirs) & allowed & (inside | ~theirs)
    return Cut(area, marks, own, flaw_of(marks.dark, own, scale))


def _strokes(hand: NDArray[np.float32], inside: NDArray[np.bool_], theirs: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The pieces of handwriting that lie `inside` the box, and those that carry on its line."""
    written = hand > LIKELY
    count, labels = cv2.connectedComponents(written.view(np.uint8))

    def pixels(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.bincount(labels[written & mask], minlength=count)

    sizes, within = pixels(written), pixels(inside)
    belongs = (pixels(hand > SURE) > 0) & ((within > WITHIN[0] * sizes) | (within > WITHIN[1] * within.sum()))
    _, _, width, height = cv2.boundingRect(inside.view(np.uint8))
    line = inside.any(axis=int(height < 2 * width), keepdims=True)  # a taller box is of a page that lies sideways
    gaps = cv2.distanceTransform((~belongs[np.asarray(labels, np.intp)]).view(np.uint8), cv2.DIST_L2, 3)
    near = (pixels(gaps < BESIDE[0] * min(width, height)) > 0) & (2 * pixels(line & ~theirs) > sizes)
    near |= (pixels(gaps < NEARLY_TOUCHING * min(width, height)) > 0) & (2 * pixels(~theirs) > sizes)
    belongs |= near & (sizes > BESIDE[1] * within.sum()) & (2 * pixels(hand > BESIDE[2]) > sizes)
    return belongs[np.asarray(labels, np.intp)]
