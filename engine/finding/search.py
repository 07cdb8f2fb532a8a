"""The signatures on one page: a glance, which settles a tidy crop, then a survey, then a close look at each find."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .boxes import Box, box_round, corners_of, inside, whole_of
from .erasing import excerpt, isolated, overprint_of
from .flaws import Flaw, absence, flaw_of, is_doubtful
from .framing import framed
from .glance import glance_at, is_flourish, is_tidy_crop, may_be_ruled, one_fills
from .groups import groups_of, major_among
from .layout import in_reading_order, specimens_among, without_headings
from .shapes import Group, merged, size_of
from .views import DOCUMENT, View, scale_for, view_of

Points = NDArray[np.float32]  # (count, 2), the (x, y) of some handwriting on the page

# All by judgement.
SURVEY = 1_000_000  # pixels in all; A4 at about 100 dpi
CLOSE = 380  # pixels of a signature's length; the middle of what the network was fitted on
CONTEXT = 0.25  # lengths round a signature that a close look takes in, to see where rules go on
MARGIN = 0.035  # lengths of paper left round a signature
WIDEST = (
    0.058  # share of a document that a space in a signature spans at most, 17 mm of A4; co-signers are further apart
)
SLIGHT = 0.06  # share of the most ink in one place below which handwriting is a stray mark
PATTERNED, FAINT = 0.04, 0.35  # share of a view that is print, from which so faint a share of the ink is print too
LETTER = (0.1, 0.1, 0.72)  # least print and most ink, as shares of the handwriting; most chance of handwriting
CROWD = 6  # places with as much handwriting from which a page is treated as a sheet
MOST_LOOKS = 60  # at one page; somewhat more than a check takes references


@dataclass(frozen=True, eq=False)
class Find:
    box: Box  # in the page's pixels
    pixels: NDArray[np.uint8]
    overprint: float = 0.0  # share of its strokes that lay on or against print
    doubtful: bool = False  # whether it may be no handwriting at all
    ruled: bool = False  # whether a straight line was left in it that may be print
    alone: bool = False  # whether its picture shows nothing else of weight
    flaw: Flaw | None = None  # why it cannot be read


@dataclass(frozen=True)
class Setting:
    """What the survey tells the close looks."""

    area: Box  # the page, or the chosen box
    widest: float = np.inf  # pixels of the page; the widest space in a signature
    coarsest: float = 0.0  # the least scale of a close look
    sheet: bool = False  # of specimens, which only the survey sees enough of to tell apart


def search(
    page: NDArray[np.uint8], within: Box | None = None, *, closely: bool = False
) -> tuple[list[Find], set[Flaw]]:
    """The signatures in reading order, and why anything else is none. All that is `within` a box is taken as one.

    With `closely`, a glance is not enough even for what looks tidy.
    """
    area = within or framed(page)
    glance, glanced = glance_at(page, area)
    if area not in (within, whole_of(page)) and glance.pieces[1:-1, 1:-1].sum() < glance.pieces.sum():
        area = whole_of(page)  # faint strokes run on beyond the frame
        glance, glanced = glance_at(page, area)
    if not closely and within in (None, whole_of(page)) and is_tidy_crop(page, glance, glanced):
        return [Find(area, excerpt(page, area), ruled=may_be_ruled(glance, glanced[0]), alone=True)], set()
    scale = min(scale_for(area, SURVEY), 1)
    if filled := one_fills(glance, glanced):
        scale = min(scale, CLOSE / glanced[0].length * glance.scale.max())

    survey = view_of(page, area, scale, close=False)
    seeds, setting = _seeds_in(survey, single=filled or within is not None)
    seeds = [np.vstack(seeds)] if within and seeds else seeds
    if filled and not seeds:
        seeds = [glance.on_page(glanced[0].points)]
    taken: list[Points] = []
    finds, flaws = [], set()
    for _ in range(MOST_LOOKS):
        if not seeds:
            break
        view, group = _look_closely(page, seeds.pop(0), seeds, taken, setting)
        if group is None:
            flaws.add(absence(view))
        elif flaw := flaw_of(view, group):
            flaws.add(flaw)
            if flaw in (Flaw.SMALL, Flaw.BLURRED):
                box = _box_of(view.on_page(group.points), area)
                finds.append(Find(box, excerpt(page, box), flaw=flaw))
        else:
            taken.append(view.on_page(group.points))
            box = _box_of(taken[-1], area)
            own = view.mask_of(group)
            finds.append(Find(box, isolated(page, box, view, own), overprint_of(view, own), is_doubtful(view, group)))
    if len(finds) == 1 and not finds[0].doubtful and (filled or survey.marks.print_ratio < DOCUMENT):
        finds = [replace(finds[0], alone=True)]
    if not taken:
        flaws.add(absence(survey))
        if area == whole_of(page) and not flaws & {Flaw.SMALL, Flaw.BLURRED} and is_flourish(glance):
            return [Find(area, excerpt(page, area), alone=True)], set()
    return [finds[index] for index in in_reading_order([find.box for find in finds])], flaws


def _seeds_in(survey: View, *, single: bool) -> tuple[list[Points], Setting]:
    """Where to look closely, the most ink first. `single` says that the view is of one signature, not a document."""
    setting, scale = Setting(survey.box), float(survey.scale.max())
    if not survey.pieces.any():
        return [], setting
    if not single and survey.pieces.size > 0.4 * SURVEY and survey.marks.print_ratio > DOCUMENT:
        height = size_of(np.argwhere(survey.pieces == 1).astype(np.int32))[1] / scale
        setting = replace(setting, widest=max(WIDEST * max(survey.box[2:]), height / 2), coarsest=min(1.7 * scale, 1))
    groups = _substantial(groups_of(survey.pieces, survey.printed, widest=setting.widest * scale))
    seeds = [survey.on_page(group.points) for group in without_headings(groups)[:MOST_LOOKS]]
    return seeds, replace(setting, sheet=len(major_among(groups)) >= CROWD or bool(specimens_among(groups)))


def _substantial(groups: list[Group]) -> list[Group]:
    return [group for group in groups if group.ink >= SLIGHT * groups[0].ink]


def _look_closely(
    page: NDArray[np.uint8], seed: Points, waiting: list[Points], taken: list[Points], setting: Setting
) -> tuple[View, Group | None]:
    """The handwriting at `seed`. Seeds that are part of it leave `waiting`, and parts that are not join it."""
    for _ in range(3):  # the survey may have seen only a part, or two at once
        length = size_of(seed)[0]
        context = max(CONTEXT * length + 4, 0.6 * setting.widest if setting.widest < np.inf else 0)
        box = box_round(seed, context, whole_of(page))
        scale = min(max(CLOSE / length, setting.coarsest), scale_for(box, SURVEY))
        view = view_of(page, box, scale).confined_to(setting.area)
        mine = np.setdiff1d(view.pieces_at(seed), [0, *(n for points in taken for n in _covered(view, points))])
        theirs = np.setdiff1d(view.pieces_at(np.vstack([seed, *taken, *(waiting if setting.sheet else [])])), mine)
        pieces = view.pieces * ~np.isin(view.pieces, [*theirs, *_patterns(view, mine), *_letters(view)])
        groups = groups_of(pieces, view.printed, generous=False, widest=setting.widest * scale)
        groups = _substantial([group for group in groups if np.isin(group.pieces, mine).any()])
        if not groups:
            return view, None
        parted = groups[1:] if setting.widest < np.inf else []
        group = groups[0] if parted else merged(*groups)
        joined = [points for points in waiting if np.isin(view.pieces_at(points), group.pieces).mean() > 0.3]
        waiting[:] = [points for points in waiting if not any(points is each for each in joined)]
        waiting += [view.on_page(part.points) for part in parted]
        seed = np.vstack([view.on_page(group.points), *joined])
        corners = corners_of(_box_of(seed, setting.area)) - [[0], [1]]
        if inside(corners, view.box).all() and not joined and size_of(seed)[0] > 0.6 * length:
            break
    return view, group


def _patterns(view: View, mine: np.ndarray) -> NDArray[np.intp]:
    """On patterned paper, the pieces that are far fainter than the darkest of `mine`."""
    written = view.pieces > 0
    peaks = np.zeros(view.pieces.max() + 1)
    np.maximum.at(peaks, view.pieces[written], view.marks.dark[written])
    return np.flatnonzero(peaks < FAINT * peaks[mine].max(initial=0) * (view.printed.mean() > PATTERNED))


def _letters(view: View) -> NDArray[np.intp]:
    """Amid print, the small pieces of which the network is unsure. They are mostly letters of a printed word."""
    written = view.pieces > 0
    numbers, dark = view.pieces[written], view.marks.dark[written]
    inks, sure = np.bincount(numbers, dark), np.bincount(numbers, dark * view.unreviewed[written])
    amid_print = np.count_nonzero(view.printed) > LETTER[0] * len(numbers)
    return np.flatnonzero((inks < LETTER[1] * inks.sum()) & (sure < LETTER[2] * inks) & amid_print)


def _covered(view: View, points: Points) -> NDArray[np.intp]:
    """The pieces that a fair share of the points lie on."""
    return np.flatnonzero(np.bincount(view.pieces_at(points)) > 0.1 * len(points))


def _box_of(points: Points, area: Box) -> Box:
    return box_round(points, MARGIN * size_of(points)[0] + 2, area)
