"""What the arrangement of a page tells: the reading order, and which handwriting is only a sheet's heading."""

from collections.abc import Sequence

import cv2
import numpy as np

from .boxes import Box
from .groups import major_among
from .shapes import Group, likenesses, merged

# By judgement, from half of SSBI's sheets.
LEAST_SPECIMENS = 3
LIKENESS = 0.3  # correlation of their sketches
FLAT = 4  # heights in a heading's length, at least


def in_reading_order(boxes: Sequence[Box]) -> list[int]:
    """Indices, row by row. A box opens a new row if its middle is below the box that opened the last."""
    keys, bottom = {}, -1
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index][1]):
        x, y, _, height = boxes[index]
        if y + height / 2 > bottom:
            bottom = y + height
        keys[index] = (bottom, x)
    return sorted(keys, key=keys.__getitem__)


def specimens_among(groups: list[Group]) -> list[Group]:
    """The groups that are one signature, written again and again; none unless the page is such a sheet."""
    major = major_among(groups)
    if len(major) < LEAST_SPECIMENS:
        return []
    specimens = [group for group, likeness in zip(major, likenesses(major), strict=True) if likeness > LIKENESS]
    return specimens if len(specimens) >= LEAST_SPECIMENS else []


def without_headings(groups: list[Group]) -> list[Group]:
    """On a sheet of specimens, drop what lies outside their block and is a flat row of characters."""
    if not (specimens := specimens_among(groups)):
        return groups
    block, height = merged(*specimens).hull, float(np.median([group.height for group in specimens]))

    def is_heading(group: Group) -> bool:
        outside = cv2.pointPolygonTest(block, group.points.mean(axis=0).tolist(), True) < -height / 2
        return outside and (group.height < height / 2 or group.length > FLAT * group.height)

    return [group for group in groups if not is_heading(group)]
