"""The signatures on one page: a glance, which settles a tidy crop, then a survey, then a close look at each find."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .erasing import LONGEST, isolated
from .flaws import Flaw, absence, flaw_of
from .groups import Group, groups_of, merged
from .layout import in_reading_order, without_headings
from .views import LIKELY, Box, View, box_round, cropped, reduced, view_of

# All by judgement.
GLANCE = 36_000  # pixels in all; a few milliseconds
SURVEY = 1_000_000  # pixels in all; A4 at about 100 dpi
CLOSE = 380  # pixels of a signature's length; the middle of what the network was fitted on
CONTEXT = 0.25  # lengths round a signature that a close look takes in, to see where rules go on
MARGIN = 0.035  # lengths of paper left round a signature
TIDY = 0.03  # print, as a share of the handwriting, up to which a picture is left as it is
SLIGHT = 0.06  # share of the most ink in one place below which handwriting is a stray mark
MOST_LOOKS = 40  # close looks at one page


@dataclass(frozen=True, eq=False)
class Find:
    box: Box  # in the page's pixels
    pixels: NDArray[np.uint8]


def search(page: NDArray[np.uint8], within: Box | None = None) -> tuple[list[Find], set[Flaw]]:
    """The signatures in reading order, and why anything else is none. All that is `within` a box is taken as one."""
    whole = (0, 0, page.shape[1], page.shape[0])
    area = within or whole
    glance = view_of(page, area, min(np.sqrt(GLANCE / (area[2] * area[3])), 1.5))
    groups = groups_of(glance.pieces)
    if groups and _is_tidy(glance, groups) and not flaw_of(glance, groups[0], glance.pieces > 0):
        return [Find(area, reduced(cropped(page, area), min(LONGEST / max(area[2:]), 1)))], set()

    scale = min(np.sqrt(SURVEY / (area[2] * area[3])), 1)
    if groups and groups[0].length > 0.25 * max(glance.pieces.shape) and len(groups[0].pieces) < 40:
        scale = min(scale, CLOSE / groups[0].length * glance.scale.max())
    survey = view_of(page, area, scale)
    groups = groups_of(survey.pieces)
    groups = [group for group in groups if group.ink >= SLIGHT * groups[0].ink]
    seeds = [_points(survey, group) for group in (groups if within else without_headings(groups))[:MOST_LOOKS]]
    finds, flaws = [], {absence(survey)}
    while seeds:
        outcome, seeds = _look_closely(page, seeds[0], seeds[1:], area)
        if isinstance(outcome, Flaw):
            flaws.add(outcome)
        else:
            finds.append(outcome)
    return [finds[index] for index in in_reading_order([find.box for find in finds])], flaws


def _is_tidy(glance: View, groups: list[Group]) -> bool:
    """Whether one signature fills the picture, with nothing else to speak of."""
    printed = np.count_nonzero((glance.marks.other > LIKELY) & (glance.marks.hand < LIKELY))
    stray = sum(group.ink for group in groups[1:])
    return printed + stray < TIDY * groups[0].ink and groups[0].length > 0.3 * max(glance.pieces.shape)


def _look_closely(
    page: NDArray[np.uint8], seed: NDArray[np.float32], others: list[NDArray[np.float32]], area: Box
) -> tuple[Find | Flaw, list[NDArray[np.float32]]]:
    """What is at the points `seed`, and those of the `others` that did not turn out to be part of it."""
    whole = (0, 0, page.shape[1], page.shape[0])
    for _ in range(3):
        length = max(cv2.minAreaRect(seed)[1]) + 8
        view = view_of(page, box_round(seed, CONTEXT * length, whole), min(CLOSE / length, 1.5))
        mine = np.setdiff1d(view.pieces_at(seed), 0)
        hits = [view.pieces_at(points) for points in others]
        joined = [np.isin(hit, mine).mean() > 0.3 for hit in hits]
        theirs = np.setdiff1d(
            np.concatenate([mine, *(hit for hit, j in zip(hits, joined, strict=True) if not j)]), mine
        )
        groups = groups_of(view.pieces * ~np.isin(view.pieces, theirs))
        groups = [group for group in groups if np.isin(group.pieces, mine).any()]
        if not groups:
            return absence(view), others
        group = merged(*groups)
        own = np.isin(view.pieces, group.pieces)
        found = _points(view, group)
        seed = np.vstack([found, *(points for points, j in zip(others, joined, strict=True) if j)])
        others = [points for points, j in zip(others, joined, strict=True) if not j]
        box = box_round(seed, MARGIN * length + 2, whole)
        if _holds(view.box, box) and not any(joined):
            break
    return flaw_of(view, group, own) or Find(box, isolated(page, box, view, own)), others


def _points(view: View, group: Group) -> NDArray[np.float32]:
    """The group's pixels as (x, y) on the page."""
    x, y, width, height = box = cv2.boundingRect(group.hull)
    return view.on_page(np.argwhere(np.isin(cropped(view.pieces, box), group.pieces))[:, ::-1] + (x, y))


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[i] <= inner[i] and inner[i] + inner[i + 2] <= outer[i] + outer[i + 2] for i in (0, 1))
