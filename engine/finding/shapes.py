"""A group of pieces of handwriting, and whether several groups are one signature written again and again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

ALIKE = 1.8  # factor within which the lengths and heights of one person's signatures lie; judgement
BLOCK = 1.4  # lengths of the longest stroke; judgement
CELLS = 12  # across and down, in the sketch that groups are compared by


@dataclass(frozen=True, eq=False)
class Group:
    pieces: tuple[int, ...]
    points: NDArray[np.int32]  # the (x, y) of its pixels in the view
    hull: np.ndarray
    reach: float  # the length of its longest piece
    crossed: bool  # whether it touches print

    @property
    def ink(self) -> int:
        return len(self.points)

    @cached_property
    def size(self) -> tuple[float, float]:
        return size_of(self.hull)

    @property
    def length(self) -> float:
        return self.size[0]

    @property
    def height(self) -> float:
        return self.size[1]

    @property
    def is_block(self) -> bool:
        """Several lines are taller than any of their strokes is long, which a signature hardly ever is."""
        return self.height > BLOCK * self.reach

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """Cropped to the group, with a border of one pixel."""
        x, y, width, height = cv2.boundingRect(self.hull)
        mask = np.zeros((height + 2, width + 2), bool)
        mask[self.points[:, 1] - y + 1, self.points[:, 0] - x + 1] = True
        return mask

    @cached_property
    def path(self) -> float:
        """The length of the strokes: half that of their edges (Cauchy–Crofton)."""
        return float(np.pi / 8 * sum(np.count_nonzero(np.diff(self.mask, axis=axis)) for axis in (0, 1)))

    @cached_property
    def sketch(self) -> np.ndarray:
        """Where the strokes run in which direction; centred, and of unit length."""
        smooth = cv2.GaussianBlur(self.mask.astype(np.float32), (0, 0), 1)
        across, down = cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)
        upright, slanted = across * across - down * down, 2 * across * down
        directions = np.dstack([upright, -upright, slanted, -slanted]).clip(0)
        cells = np.sqrt(
            cv2.GaussianBlur(cv2.resize(directions, (CELLS, CELLS), None, 0, 0, cv2.INTER_AREA), (0, 0), 0.7)
        )
        cells = (cells - cells.mean(axis=(0, 1))).ravel()
        return cells / (np.linalg.norm(cells) + 1e-9)


def merged(*groups: Group) -> Group:
    return Group(
        pieces=tuple(piece for group in groups for piece in group.pieces),
        points=np.vstack([group.points for group in groups]),
        hull=cv2.convexHull(np.vstack([group.hull for group in groups])),
        reach=max(group.reach for group in groups),
        crossed=any(group.crossed for group in groups),
    )


def size_of(points: np.ndarray) -> tuple[float, float]:
    """The long and the short side of the smallest rectangle round the points, in pixels."""
    height, length = sorted(cv2.minAreaRect(points)[1])
    return length + 1, height + 1


def likenesses(groups: Sequence[Group]) -> np.ndarray:
    """For each of two or more groups, how well its sketch correlates with two thirds of the others', at least.

    Two thirds, because on a sheet that is cut into first and last names each is like half of the others.
    """
    sizes = np.log([group.size for group in groups])
    alike = (abs(sizes[:, None] - sizes) < np.log(ALIKE)).all(axis=2)
    rank = (len(groups) - 1) // 3
    if not np.sort(alike)[:, rank].any():
        return np.zeros(len(groups))
    sketches = np.array([group.sketch for group in groups])
    return np.sort(alike * (sketches @ sketches.T))[:, rank]
