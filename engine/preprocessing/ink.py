"""Ink told from paper. Every size here is a multiple of the pen width, and every level a share of the ink's own."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

# All by judgement, from overlays on the corpora.
EDGE = 0.5  # a stroke ends at this share of the darkest ink near it, so faint strokes are as wide as dark ones
FAINTEST = 0.14  # share of the typical stroke's darkness below which nothing is ink
SURE = 0.4  # share of it that a mark must reach somewhere
BARE = 0.3  # share of it below which a pixel helps to estimate the paper
GRAIN = 3.0  # standard deviations of the paper's grain that ink must stand out by
STRAY = (0.015, 0.5)  # a mark with less than this share of the ink, this many RMS radii from the rest, is dirt
SPECK = 1.2  # square pen widths; the dot of an i is larger


def darkness(grey: NDArray[np.uint8], *, window: float) -> NDArray[np.float32]:
    """1 − grey / paper, where the paper is what is left when marks narrower than `window` pixels are closed."""
    side = 2 * round(window / 2) + 3
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    dark = 1 - (grey + np.float32(1)) / (paper + np.float32(1))
    # A closing rides on the brightest grains and on JPEG's ripples round a stroke, which leaves bare paper dark.
    bare = (dark < BARE * stroke_level(dark)).astype(np.float32)
    return dark - cv2.blur(dark * bare, (side, side)) / (cv2.blur(bare, (side, side)) + np.float32(0.01))


def stroke_level(dark: NDArray[np.float32]) -> float:
    """The darkness of a typical stroke: the 70th percentile of what Otsu's threshold calls ink."""
    levels = cv2.convertScaleAbs(np.maximum(dark, 0), alpha=255)
    threshold, _ = cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)
    marked = dark[levels > threshold]
    return float(np.percentile(marked, 70)) if marked.size else 0.0


def grain(dark: NDArray[np.float32]) -> float:
    """The standard deviation of bare paper, from its bright half, which holds no ink."""
    bright, middle = np.percentile(dark[::3, ::3], (10, 50))
    return float(middle - bright) / 1.28


def pen_width(mask: NDArray[np.bool_]) -> float:
    """Mean stroke width in pixels: twice the area over the length of the edges (Cauchy–Crofton)."""
    crossings = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    return float(2 * np.count_nonzero(mask) / max(crossings * np.pi / 4, 1))


def ink_mask(dark: NDArray[np.float32], *, pen: float) -> NDArray[np.bool_]:
    """The pixels of the strokes, without specks or pinholes. `pen` is the approximate pen width in pixels."""
    smooth = np.asarray(cv2.GaussianBlur(dark, (0, 0), max(0.22 * pen, 0.5)), np.float32)
    level, noise = stroke_level(smooth), GRAIN * grain(smooth)
    side = 2 * round(0.6 * pen) + 1
    nearby = cv2.dilate(smooth, np.ones((side, side), np.uint8))
    mask = smooth > np.maximum(EDGE * nearby, max(FAINTEST * level, noise))

    # A faint stroke that skips leaves crumbs in a row: they count together, where one alone is a speck.
    count, labels = cv2.connectedComponents(cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)))
    marks = labels[mask]
    area = np.bincount(marks, minlength=count)
    sure = np.bincount(marks[smooth[mask] > max(SURE * level, 1.5 * noise)], minlength=count) > 0
    kept = (sure & (area >= SPECK * pen**2)) | (area >= 8 * SPECK * pen**2)
    mask[mask] = (kept & ~_strays(mask, marks, area * kept))[marks]

    _, holes, stats, _ = cv2.connectedComponentsWithStats((~mask).view(np.uint8), connectivity=4)
    return mask | (stats[:, cv2.CC_STAT_AREA] < 0.25 * pen**2)[holes]


def relative_ink(dark: np.ndarray, mask: NDArray[np.bool_], line: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Darkness as a share of that along the `line`, and 0 away from the strokes."""
    halo = cv2.dilate(mask.view(np.uint8), np.ones((3, 3), np.uint8))
    return (np.maximum(dark, 0) * halo / np.percentile(dark[line], 70)).astype(np.float32)


def _strays(mask: NDArray[np.bool_], marks: np.ndarray, area: np.ndarray) -> NDArray[np.bool_]:
    """Which marks are small and far from the writing. `marks` labels the mask's pixels; `area` is 0 for a speck."""
    small = area < STRAY[0] * area.sum()
    strays = np.zeros(len(area), bool)
    if (small & (area > 0)).any() and area[~small].sum() > 0.5 * area.sum():  # else the writing itself is in crumbs
        points = np.column_stack(np.divmod(np.flatnonzero(mask), mask.shape[1]))
        writing = points[~small[marks]][::7]
        labels, first = np.unique(marks, return_index=True)
        distance, _ = KDTree(writing).query(points[first])
        strays[labels] = distance > STRAY[1] * np.sqrt(writing.var(axis=0).sum())
    return strays & small
