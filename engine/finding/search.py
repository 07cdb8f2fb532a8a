"""The handwriting on one page: a glance, which settles a tidy crop, then a survey, then each find cut out."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model import Model
from .boxes import (
    Box,
    box_round,
    in_reading_order,
    shared,
    union,
    whole_of,
)
from .crops import as_it_is
from .cutting import Cut, cut_out
from .detection import FAINT, HIDDEN, PROBABLE, Detection, Look
from .erasing import excerpt, hidden_in, isolated
from .finds import MARGIN, Find
from .flaws import Flaw, absence, flaw_of, ink_in
from .looks import FILLING, STRAY, glance_at, ink_beside, inked_in, surveyed

# By judgement.
AMID_PRINT = 3  # print ratio from which a faint find is a part of that print, and no find is alone
TANGLED = 0.3  # overprint from which a large find may be a table or a chart, and so is not alone
SAME = 0.75  # share of a find that lies in a likelier one, from which it is a part of that
FAINT_TRIES = 3  # faint finds on a page that are looked into, since the references may know one
MOST_CUTS = (60, 8)  # on one page: of signatures, somewhat more than a check takes references, and of other writing


def search(page: NDArray[np.uint8], model: Model) -> list[Find] | Flaw:
    """The handwriting in reading order, or what the page shows instead."""
    glance = glance_at(page, whole_of(page), model)
    if tidy := as_it_is(page, glance, model):
        return [tidy]
    look = surveyed(page, glance, model)
    chosen, finds = _worth_cutting(look), list[Find]()
    for found in chosen:
        neighbours = [each.box for each in chosen if each is not found and each.handwriting >= PROBABLE]
        cut = cut_out(page, found, neighbours, model)
        is_print = found in look.faint and cut.marks.print_ratio() >= AMID_PRINT
        if is_print or not cut.own.any() or (cut.flaw and found.signature < PROBABLE):
            continue
        find = _find(page, cut, found.signature)
        if all(shared(find.box, each.box) < SAME for each in finds):
            finds.append(replace(find, alone=find.overprint < TANGLED and _is_alone(found, cut, look)))
    if finds:
        return [finds[index] for index in in_reading_order([find.box for find in finds])]
    return _whatever_is_there(page, look, model)


def search_box(page: NDArray[np.uint8], box: Box, model: Model) -> list[Find] | Flaw:
    """The handwriting in a box that the user has marked, as one find. They are believed, if it holds any ink."""
    glance = glance_at(page, box, model)
    if box == whole_of(page) and (tidy := as_it_is(page, glance, model)):
        return [tidy]
    look = surveyed(page, glance, model)
    if not (ink := ink_in(look.dark)).any():
        return Flaw.BLANK
    # What the detector leaves out is a caption, or strokes of a neighbour that reach in.
    boxes = [each.box for each in look.found if each.handwriting >= PROBABLE] or [inked_in(look)]
    cut = cut_out(page, Detection(union(boxes, box), 1, 1), [], model, marked=box)
    if not cut.own.any():
        return [Find(box, excerpt(page, box), flaw=flaw_of(look.dark, ink, look.scale))]
    return [_find(page, cut, 1.0, within=box)]


def _worth_cutting(look: Look) -> list[Detection]:
    signatures = [each for each in look.found if each.signature >= PROBABLE]
    others = [each for each in look.found if each.signature < PROBABLE]
    others += [each for each in look.faint if not signatures or each.handwriting > 2 * FAINT][:FAINT_TRIES]
    return signatures[: MOST_CUTS[0]] + others[: MOST_CUTS[1]]


def _is_alone(found: Detection, cut: Cut, look: Look) -> bool:
    """Whether it is the picture's only handwriting, and either fills it or has nothing beside it."""
    box = box_round(cut.corners, 0, look.area)
    if any(each.handwriting >= PROBABLE and shared(each.box, box) < HIDDEN for each in look.found):
        return False
    filling = max(box[2:]) > FILLING * max(look.area[2:]) and cut.marks.print_ratio() < AMID_PRINT
    return filling or (found.handwriting >= PROBABLE and bool(ink_beside([box], look) < STRAY))


def _whatever_is_there(page: NDArray[np.uint8], look: Look, model: Model) -> list[Find] | Flaw:
    """Where the detector sees nothing, pen strokes may be a drawing or a signature that references know."""
    flaw = absence(look)
    if flaw is Flaw.BLURRED:
        return [Find(look.area, excerpt(page, look.area), 0, flaw=flaw)]
    if flaw is not Flaw.NO_HANDWRITING:
        return flaw
    cut = cut_out(page, Detection(inked_in(look), 0, 0), [], model)
    return flaw if cut.flaw or cut.marks.print_ratio() > 1 else [_find(page, cut, 0)]


def _find(page: NDArray[np.uint8], cut: Cut, confidence: float, *, within: Box | None = None) -> Find:
    box = box_round(cut.corners, MARGIN * np.ptp(cut.corners, axis=0).max() + 2, within or whole_of(page))
    hidden = hidden_in(cut)
    return Find(
        box,
        excerpt(page, box) if cut.flaw else isolated(page, box, cut),
        confidence,
        overprint=len(hidden) / np.count_nonzero(cut.own),
        hidden=hidden,
        flaw=cut.flaw,
    )
