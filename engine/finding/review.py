"""Second opinions on the network's marks round one signature, from what only the whole view can tell."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .marks import LIKELY, Marks
from .rules import BAND, rules_in
from .shapes import size_of

# All by judgement, from overlays.
HUE_STEP, HUE_BINS = 0.12, 21  # difference between two colours' darkness, as a share of their mean
HUE_WEIGHT = 1.3  # of the evidence of colour, against the network's
FAINTEST = 0.12  # share of the pen's darkness below which print does no harm
BARE = 0.08  # print, as a share of the handwriting, below which a view is taken to have none
DOUBTFUL = 0.2  # mean chance of handwriting from which a mark may be that
SAME_SHADE = 1.6  # factor within which two marks' darkness lies if one pen made both


def reviewed(marks: Marks) -> Marks:
    written = marks.hand > LIKELY
    if not written.any():
        return marks
    # Where the network sees no print at all there is nothing to weigh, and a tidy crop has no time to spare.
    if np.count_nonzero(marks.other > DOUBTFUL) < 0.02 * np.count_nonzero(written):
        return marks
    rules = rules_in(marks, size_of(cv2.findNonZero(written.view(np.uint8)))[0])
    return _with_own_strokes(_by_colour(_without_rules(marks, rules)), rules > 0)


def _without_rules(marks: Marks, rules: NDArray[np.float32]) -> Marks:
    """On a rule, handwriting is what is darker than the rule or leads to a stroke beside it."""
    beside = ((marks.hand > LIKELY) & (rules == 0)).view(np.uint8)
    bare = (marks.dark < SAME_SHADE * rules) & (cv2.dilate(beside, np.ones((BAND + 2, BAND + 2), np.uint8)) == 0)
    hand = np.where(bare, marks.hand / 10, marks.hand)
    return Marks(hand, np.minimum(marks.other + marks.hand - hand, 1), marks.dark, marks.hue)


def _by_colour(marks: Marks) -> Marks:
    """A pen has one colour, so the marks of a colour vouch for each other: a stamp's ring goes with its letters."""
    marked = marks.hand + marks.other > LIKELY
    hand, other, dark = marks.hand[marked].clip(1e-2, 1 - 1e-2), marks.other[marked], marks.dark[marked]
    if np.sum(other * (1 - hand) * dark) < BARE * np.sum(hand * dark):
        return marks
    bins = (np.rint(marks.hue[marked] / HUE_STEP).astype(int) + HUE_BINS // 2).clip(0, HUE_BINS - 1) @ (HUE_BINS, 1)

    def density(weights: np.ndarray) -> np.ndarray:
        counts = np.bincount(bins, weights * dark, HUE_BINS**2).reshape(HUE_BINS, HUE_BINS)
        return cv2.GaussianBlur(counts, (0, 0), 0.8).ravel()[bins] / (counts.sum() + 1e-6) + 1e-3

    revised, coloured = hand, np.hypot(*marks.hue[marked].T) > 2 * HUE_STEP
    for _ in range(3):
        ratio = density(revised) / density((other + hand - revised).clip(0, 1) * (1 - revised))
        # Where the pen has a colour of its own, no stroke has that of a coloured stamp.
        ratio /= np.where(coloured & (ratio < 1), max(np.percentile(ratio[revised > revised.max() / 2], 80), 1), 1)
        # Fringes keep their low chance: colour says whose a mark is, not how wide.
        odds = hand / (1 - hand) * np.where(ratio > 1, ratio ** np.minimum(2 * other, 1), ratio) ** HUE_WEIGHT
        revised = odds / (1 + odds)
    revised = np.maximum(revised, hand * other)  # a crossing has the colour of neither
    hands, others = marks.hand.copy(), marks.other.copy()
    hands[marked], others[marked] = revised, (other + hand - revised).clip(0, 1)
    return Marks(hands, others, marks.dark, marks.hue)


def _with_own_strokes(marks: Marks, rules: NDArray[np.bool_]) -> Marks:
    """Give back the underlines, headlines and long tails that look like rules from near by, but are not."""
    written = marks.hand > LIKELY
    if not written.any():
        return marks
    peak = cv2.dilate(marks.dark, np.ones((3, 3), np.uint8))
    pen, ink = float(np.median(peak[written])), np.count_nonzero(written)
    other = marks.other * (peak > FAINTEST * pen)
    printed = other > LIKELY
    count, labels = cv2.connectedComponents(printed.view(np.uint8))
    runs = labels[printed]

    def share(values: np.ndarray) -> np.ndarray:
        return np.bincount(runs, values[printed], count) / np.maximum(np.bincount(runs, minlength=count), 1)

    outline = cv2.convexHull(cv2.findNonZero(written.view(np.uint8)))
    among = cv2.dilate(cv2.fillConvexPoly(np.zeros(written.shape, np.uint8), outline, 1), np.ones((9, 9), np.uint8))
    ruled = share(rules) > 0.25
    hue = np.hypot(*(share(plane) - np.median(plane[written]) for plane in np.moveaxis(marks.hue, 2, 0)))
    alike = ~ruled & (hue < 2 * HUE_STEP) & (share(peak) < SAME_SHADE * pen)
    touching = share(cv2.dilate(written.view(np.uint8), np.ones((3, 3), np.uint8))) > 0
    inner, doubtful = share(among) > 0.8, share(marks.hand) > DOUBTFUL
    own = alike & (touching | inner | (share(marks.hand) > 0.8 * LIKELY))
    if np.count_nonzero(~own[runs]) > BARE * ink or np.count_nonzero(printed & ~written) > ink:
        own = alike & touching & inner & doubtful & (SAME_SHADE * share(peak) > pen)  # there is print, after all
    restored = own[labels] & printed
    hand = np.where(restored, np.minimum(marks.hand + other, 1), marks.hand)
    return Marks(hand, other * ~restored, marks.dark, marks.hue)
