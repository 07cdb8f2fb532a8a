"""The network's marks, reviewed by their colour. It sees too little at a time to know which ink is the pen's."""

from dataclasses import replace

import cv2
import numpy as np

from .marks import LIKELY, Marks

# All by judgement, from overlays.
HUE_STEP, HUE_BINS = 0.12, 21  # difference between two colours' darkness, as a share of their mean
HUE_WEIGHT = 1.3  # of the evidence of colour, against the network's
LEAST_PRINT = 0.08  # as a share of the handwriting


def by_colour(marks: Marks) -> Marks:
    """A pen has one colour, so the marks of a colour vouch for each other: a stamp's ring goes with its letters."""
    marked = marks.hand + marks.other > LIKELY
    if not marked.any():
        return marks
    hand, other, dark = marks.hand[marked].clip(1e-2, 1 - 1e-2), marks.other[marked], marks.dark[marked]
    if np.sum(other * (1 - hand) * dark) < LEAST_PRINT * np.sum(hand * dark):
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
    return replace(marks, hand=hands, other=others)
