"""What the arrangement of a page tells: the reading order, and which handwriting is only a sheet's heading."""

from collections.abc import Sequence

import cv2
import numpy as np

from .groups import Group, merged
from .views import Box

# By judgement, from half of SSBI's sheets.
LEAST_SPECIMENS = 4
ALIKE = 1.5  # factor within which the lengths and the heights of one person's signatures lie round their median


def in_reading_order(boxes: Sequence[Box]) -> list[int]:
    """Indices, row by row. A box opens a new row if its middle is below the box that opened the last."""
    keys, bottom = {}, -1
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index][1]):
        x, y, _, height = boxes[index]
        if y + height / 2 > bottom:
            bottom = y + height
        keys[index] = (bottom, x)
    return sorted(keys, key=keys.__getitem__)


def without_headings(groups: list[Group]) -> list[Group]:
    """On a sheet of specimens, drop what is unlike them, lies outside their block and is a flat row of characters."""
    if len(groups) <= LEAST_SPECIMENS:
        return groups
    sizes = np.array([(group.length, group.height) for group in groups])
    usual = np.median(sizes[: 2 * len(groups) // 3 + 1], axis=0)
    alike = (abs(np.log(sizes / usual)) < np.log(ALIKE)).all(axis=1)
    if alike.sum() < max(LEAST_SPECIMENS, len(groups) / 2):
        return groups
    block = merged(*(group for group, specimen in zip(groups, alike, strict=True) if specimen)).hull

    def is_heading(group: Group) -> bool:
        outside = cv2.pointPolygonTest(block, group.hull.mean(axis=0).tolist(), True) < -usual[1]
        return bool(outside and (group.height < usual[1] / ALIKE or group.length > 4 * group.height))

    return [group for group, specimen in zip(groups, alike, strict=True) if specimen or not is_heading(group)]
