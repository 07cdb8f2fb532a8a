"""Lines that are too straight for too long to have been drawn by hand."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .marks import LIKELY, Marks

# All by judgement, from overlays; pixels are those of the view.
RULE = 0.8  # lengths of the handwriting that a line must run
LENGTHS = (120, 380)  # pixels; any stroke is straight in a tiny picture, and a wide one may hold neighbours
STRAIGHT = 1.0  # pixels by which a rule's crest may stray
BREAK = 9  # pixels between the dots of a dotted line, at most
SUSPECT = 0.2  # mean chance of print that the network must give the line; some signers do underline dead straight
OVERHANG = 1.35  # lengths of the writing beside it from which a line needs no such suspicion
BAND = 5  # pixels across a rule
MOST_RULES = 24


def rules_in(marks: Marks, length: float) -> NDArray[np.float32]:
    """On each rule its own darkness, and 0 elsewhere. `length` is the handwriting's, in pixels."""
    least = RULE * float(np.clip(length, *LENGTHS))
    smooth = cv2.GaussianBlur(marks.dark, (0, 0), 1.2)
    # Only a mark's crest counts, or a thick stroke could bend and still hold a straight line.
    crests = (marks.hand + marks.other > LIKELY) & (smooth > 0.88 * cv2.dilate(smooth, np.ones((3, 3), np.uint8)))
    rules = np.zeros(crests.shape, np.float32)
    lines = cv2.HoughLines(crests.view(np.uint8), 1.5, np.pi / 240, int(least / 3) + 2)
    points = np.column_stack(np.nonzero(crests)[::-1]).astype(np.float32)
    written = np.argwhere(marks.hand > LIKELY)[::3, ::-1]
    for distance, angle in [] if lines is None else lines.reshape(-1, 2)[:MOST_RULES]:
        near = points[abs(points @ (np.cos(angle), np.sin(angle)) - distance) < 2.5]
        if len(near) < least / 3:
            continue
        direction, origin = cv2.fitLine(near, cv2.DIST_HUBER, 0, 0.1, 0.01).reshape(2, 2)
        on = points[abs((points - origin) @ (direction[1], -direction[0])) <= STRAIGHT]
        along = np.sort((on - origin) @ direction)
        run = max(np.split(along, np.flatnonzero(np.diff(along) > BREAK) + 1), key=len)
        if len(run) < least / 3 or run[-1] - run[0] < least:
            continue
        at = tuple(on[::2].astype(int).T[::-1])
        beside = written[abs((written - origin) @ (direction[1], -direction[0])) > BAND] @ direction
        overhangs = beside.size > 0 and run[-1] - run[0] > OVERHANG * np.ptp(np.percentile(beside, (2, 98)))
        if marks.other[at].mean() > SUSPECT * (not overhangs):
            start, end = np.rint(origin + np.outer((run[0] - 1, run[-1] + 1), direction)).astype(int).tolist()
            cv2.line(rules, start, end, float(np.percentile(marks.dark[at], 70)) + 1e-3, BAND - 1)
    return rules
