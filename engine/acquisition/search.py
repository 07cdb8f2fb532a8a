"""The signatures on one page: a glance, which settles a tidy crop, then a survey, then a close look at each find."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .erasing import excerpt, isolated
from .flaws import Flaw, absence, flaw_of
from .groups import groups_of, major_among
from .layout import in_reading_order, without_headings
from .shapes import Group, merged, size_of
from .views import Box, View, box_round, inside, view_of

Points = NDArray[np.float32]  # (count, 2), the (x, y) of some handwriting on the page

# All by judgement.
GLANCE = 36_000  # pixels in all; a few milliseconds
SURVEY = 1_000_000  # pixels in all; A4 at about 100 dpi
CLOSE = 380  # pixels of a signature's length; the middle of what the network was fitted on
MOST_ENLARGED = 1.5  # times; beyond it a sharp picture looks blurred
FILLING = 0.2  # share of the picture's length from which handwriting is large enough for a glance
CONTEXT = 0.25  # lengths round a signature that a close look takes in, to see where rules go on
MARGIN = 0.035  # lengths of paper left round a signature
TIDY = 0.04  # other marks, as a share of the handwriting, up to which a picture is left as it is
SLIGHT = 0.06  # share of the most ink in one place below which handwriting is a stray mark
MOST_LOOKS = 50  # at one page; as many as a check takes references


@dataclass(frozen=True, eq=False)
class Find:
    box: Box  # in the page's pixels
    pixels: NDArray[np.uint8]


def search(page: NDArray[np.uint8], within: Box | None = None) -> tuple[list[Find], set[Flaw]]:
    """The signatures in reading order, and why anything else is none. All that is `within` a box is taken as one."""
    area = within or _whole(page)
    glance = view_of(page, area, min(np.sqrt(GLANCE / (area[2] * area[3])), MOST_ENLARGED))
    groups = groups_of(glance.pieces, glance.printed)
    scale = min(np.sqrt(SURVEY / (area[2] * area[3])), 1)
    if _one_fills(glance, groups):
        if _is_tidy(glance, groups) and not flaw_of(glance, groups[0]):
            return [Find(area, excerpt(page, area))], set()
        scale = min(scale, CLOSE / groups[0].length * glance.scale.max())

    survey = view_of(page, area, scale, close=False)
    groups = groups_of(survey.pieces, survey.printed)
    groups = [group for group in groups if group.ink >= SLIGHT * groups[0].ink]
    groups = [merged(*groups)] if within and groups else without_headings(groups)
    seeds = [survey.on_page(group.points) for group in groups[:MOST_LOOKS]]
    finds, flaws = [], {absence(survey)}
    while seeds:
        outcome, seeds = _look_closely(page, seeds[0], seeds[1:], area)
        if isinstance(outcome, Flaw):
            flaws.add(outcome)
        else:
            finds.append(outcome)
    return [finds[index] for index in in_reading_order([find.box for find in finds])], flaws


def _one_fills(glance: View, groups: list[Group]) -> bool:
    """A block of several lines is taller than any of its strokes is long, which a signature hardly ever is."""
    if len(major_among(groups)) != 1:
        return False
    return groups[0].length > FILLING * max(glance.pieces.shape) and groups[0].height < 1.3 * groups[0].reach


def _is_tidy(glance: View, groups: list[Group]) -> bool:
    printed = np.count_nonzero(glance.printed & (glance.pieces == 0))
    return bool(printed + sum(group.ink for group in groups[1:]) < TIDY * groups[0].ink)


def _look_closely(
    page: NDArray[np.uint8], seed: Points, others: list[Points], area: Box
) -> tuple[Find | Flaw, list[Points]]:
    """What is at `seed`, and those of the `others` that did not turn out to be part of it."""
    for _ in range(3):  # the survey may have seen only a part, so that the view has to grow
        length = size_of(seed)[0]
        view = view_of(page, box_round(seed, CONTEXT * length + 4, _whole(page)), min(CLOSE / length, MOST_ENLARGED))
        view = view.confined_to(area)
        mine = np.setdiff1d(view.pieces_at(seed), 0)
        joined = [points for points in others if np.isin(view.pieces_at(points), mine).mean() > 0.3]
        others = [points for points in others if not any(points is each for each in joined)]
        theirs = np.setdiff1d(view.pieces_at(np.vstack([seed, *others])), mine)
        groups = groups_of(view.pieces * ~np.isin(view.pieces, theirs), view.printed, generous=False)
        groups = [group for group in groups if np.isin(group.pieces, mine).any()]
        if not groups:
            return absence(view), others
        group = merged(*(group for group in groups if group.ink >= SLIGHT * groups[0].ink))
        seed = np.vstack([view.on_page(group.points), *joined])
        box = box_round(seed, MARGIN * size_of(seed)[0] + 2, area)
        corners = np.array([box[:2], np.add(box[:2], box[2:]) - 1])
        if inside(corners, view.box).all() and not joined and size_of(seed)[0] > length / 2:
            break
    return flaw_of(view, group) or Find(box, isolated(page, box, view, view.mask_of(group))), others


def _whole(page: NDArray[np.uint8]) -> Box:
    return 0, 0, page.shape[1], page.shape[0]
