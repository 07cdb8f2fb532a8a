"""A look of a few milliseconds, which settles a picture that shows one signature and nothing else."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .boxes import Box, box_round
from .flaws import LEAST_RADIUS, flaw_of
from .groups import groups_of, major_among
from .marks import LIKELY
from .rules import has_line
from .shapes import Group
from .views import DOCUMENT, View, scale_for, view_of

# All by judgement.
GLANCE = 36_000  # pixels in all; a few milliseconds
FILLING = (0.2, 0.14)  # shares of the picture's length and breadth from which handwriting is large enough for a glance
AMID_PRINT = 0.5  # the former on a document, where a glance takes a row of signatures for one
OUTWEIGHED = 3  # times as much print as handwriting, from which a glance is not trusted
TIDY = (0.01, 0.04)  # print and loose marks, as shares of the handwriting, up to which a picture is left as it is
COARSE = 0.3  # scale below which a glance may hide fine print
PLAIN = 0.72  # mean chance of handwriting from which a glance is enough
RULED = (0.9, 0.7)  # most mean chance of handwriting, and least length of a straight line as a share of the whole
FLOURISH = (0.85, 0.15, 0.5)  # least share of each side spanned, most share inked, least chance of handwriting


def glance_at(page: NDArray[np.uint8], box: Box) -> tuple[View, list[Group]]:
    view = view_of(page, box, scale_for(box, GLANCE))
    return view, groups_of(view.pieces, view.printed)


def one_fills(glance: View, groups: list[Group]) -> bool:
    if len(major_among(groups)) != 1:
        return False
    group, sides = groups[0], glance.pieces.shape
    ratio = glance.marks.print_ratio
    long = group.length > (AMID_PRINT if ratio > DOCUMENT else FILLING[0]) * max(sides)
    return long and group.height > FILLING[1] * min(sides) and ratio < OUTWEIGHED and not group.is_block


def is_tidy_crop(page: NDArray[np.uint8], glance: View, groups: list[Group]) -> bool:
    if not (one_fills(glance, groups) and _is_tidy(glance, groups)):
        return False
    # Wide margins leave a glance too coarse to tell a small caption from handwriting, so glance again without them.
    scale = glance.scale.max()
    box = box_round(glance.on_page(groups[0].points), 0.1 * groups[0].length / scale, glance.box)
    return scale > COARSE or scale_for(box, GLANCE) < 1.4 * scale or _is_tidy(*glance_at(page, box))


def may_be_ruled(glance: View, group: Group) -> bool:
    """A glance cannot always tell a signing line and its caption from the signer's own underline."""
    return glance.confidence_in(group) < RULED[0] and has_line(glance.marks, RULED[1] * group.length)


def is_flourish(glance: View) -> bool:
    """Whether the picture is cropped to a few long strokes, so plain that a close look takes them for rules."""
    marks = glance.marks
    marked = marks.hand + marks.other > LIKELY
    if not marked.any() or marked.mean() > FLOURISH[1]:
        return False
    _, _, width, height = cv2.boundingRect(marked.view(np.uint8))
    spanning = min(height / marked.shape[0], width / marked.shape[1]) > FLOURISH[0]
    large = min(width, height) > 4 * LEAST_RADIUS * glance.scale.max()
    return bool(spanning and large and glance.unreviewed[marked].mean() > FLOURISH[2])


def _is_tidy(glance: View, groups: list[Group]) -> bool:
    others = np.count_nonzero(glance.printed & (glance.pieces == 0)), sum(group.ink for group in groups[1:])
    if not groups or (others > np.multiply(TIDY, groups[0].ink)).any():
        return False
    return glance.confidence_in(groups[0]) > PLAIN and not flaw_of(glance, groups[0])
