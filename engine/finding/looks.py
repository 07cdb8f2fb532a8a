"""The scales at which the detector looks at a picture, which may be a crop, a page or a photo of one."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .boxes import (
    Box,
    box_round,
    grown,
    mask_of,
    scale_for,
    shared,
    union,
)
from .detection import GLANCE, HIDDEN, PROBABLE, SURVEY, Detection, Look, look_at
from .flaws import ink_in

# Pixels of length, from what the detector was fitted on.
LONGEST_GLANCE = 272  # of the picture
LENGTHS = (45, 170)  # of a signature in a survey: below, it is looked at again, and above, from further away
# By judgement.
LARGE = 0.2  # share of a picture's length from which a glance sees a signature well
STRAY = 0.04  # share of a picture's ink that may lie outside a signature that is alone in it
FILLING = 0.4  # share of its picture's length from which the picture is a crop of a signature
SURE = 0.85  # chance from which a find is no mere piece
SURER = (0.08, 0.3)  # the lead with which it beats a larger find, and one that fills the picture


def glance_at(page: NDArray[np.uint8], area: Box, model: Model) -> Look:
    return look_at(page, area, min(scale_for(area, GLANCE), LONGEST_GLANCE / max(area[2:])), model)


def surveyed(page: NDArray[np.uint8], glance: Look, model: Model) -> Look:
    """The same area, at the scale that suits what is there."""
    area = glance.area
    large = [each for each in glance.found if span_of(each, glance) > LARGE]
    if large and ink_beside([each.box for each in glance.found], glance) < STRAY:
        return glance
    survey = look_at(page, area, scale := scale_for(area, SURVEY), model)
    if large and (further := LENGTHS[1] / max(max(each.box[2:]) for each in large)) < 0.8 * scale:
        # A survey sees a large signature in pieces, so what is found from further away comes first.
        whole = [each for each in look_at(page, area, further, model).found if max(each.box[2:]) * scale > LENGTHS[1]]
        survey = replace(
            survey, found=_merged([each for each in whole or large if _outweighs(each, survey)], survey.found)
        )
    clearer = [each for each in glance.found if span_of(each, glance) <= LARGE and _is_clearer(each, survey)]
    survey = replace(survey, found=_merged(clearer, survey.found))
    small = [each.box for each in survey.found if each.signature >= PROBABLE and max(each.box[2:]) * scale < LENGTHS[0]]
    part = grown(union(small, area), 0.3, area) if small else area
    if (closer := min(scale_for(part, SURVEY), 2.5 * scale, 1)) > 1.5 * scale:
        nearer = [each for each in look_at(page, part, closer, model).found if each.handwriting >= PROBABLE]
        survey = replace(survey, found=_merged([each for each in survey.found if each.box not in small], nearer))
    return survey if survey.found else replace(survey, found=large)


def span_of(found: Detection, look: Look) -> float:
    return max(found.box[2:]) / max(look.area[2:])


def inked_in(look: Look) -> Box:
    return box_round(np.argwhere(ink_in(look.dark))[:, ::-1] / look.scale + look.area[:2], 1 / look.scale, look.area)


def ink_beside(boxes: list[Box], look: Look) -> float:
    """The share of the ink that lies well outside the boxes."""
    ink = ink_in(look.dark)
    return np.count_nonzero(ink & ~mask_of([grown(box, 0.08, look.area) for box in boxes], look.area, ink.shape)) / max(
        ink.sum(), 1
    )


def _outweighs(found: Detection, survey: Look) -> bool:
    """Unless the survey is clearly surer of something in it that is no mere piece, such as a signature amid print."""
    within = [each for each in survey.found if shared(each.box, found.box) > HIDDEN]
    filling = span_of(found, survey) > FILLING
    in_pieces = filling and len(within) > 2 and all(each.signature < SURE for each in within)
    return in_pieces or all(each.signature < found.signature + SURER[filling] for each in within)


def _is_clearer(found: Detection, survey: Look) -> bool:
    """Seen closely, a column of names can pass for the lines of a note, which from further away it does not."""
    within = [each.signature for each in survey.found if shared(each.box, found.box) > HIDDEN]
    return found.signature >= SURE and max(within, default=1) < SURE


def _merged(found: list[Detection], more: list[Detection]) -> list[Detection]:
    return found + [each for each in more if all(shared(each.box, other.box) < HIDDEN for other in found)]
