"""Regions that strokes enclose, and their shape descriptors (thesis 5.3.3).

A loop is measured along the centre line of its strokes, so that a broad pen does not shrink it.
"""

import math

import cv2
import numpy as np

from ...preprocessing.cache import once
from ...preprocessing.signature import Signature
from ..feature import AXIS, RADII, RATIO, SQUARE_RADII, Feature, Property
from ..geometry import Origin, axis_angle, moment_axis, origin_of
from .morphology import thicken

GAP = 0.04  # radii between centre lines that still close a loop; judgement: about two pen widths
SMALLEST = 0.003  # square radii; judgement: a pen of ordinary width fills in anything smaller
MOST = 24  # loops; judgement: more than a name has, and it bounds the time spent on a scribble
STAIRS = 1.0  # pixels by which an outline is straightened, or the grid's steps would lengthen it by 5%
REACH = 0.5  # radii by which a loop may move before it is another loop; judgement: a letter or two
GROWTH = 1.5  # natural logarithm of the factor by which its length or its width may change; judgement

PROPERTIES = {  # q from Table 3.2
    "perimeter": Property(RADII, 1.5204),
    "maximum diameter": Property(RADII, 1.3857),
    "maximum diameter angle": Property(AXIS, 1.6218),
    "inscribed diameter": Property(RADII, 1.4510),
    "bounding circle radius": Property(RADII, 1.3800),
    "area": Property(SQUARE_RADII, 2.3323),
    "moment axis angle": Property(AXIS, 2.0204),
    "form factor": Property(RATIO, 1.3034),
    "roundness": Property(RATIO, 1.3125),
    "compactness": Property(RATIO, 1.1956),
    "extent": Property(RATIO, 1.1531),
    "solidity": Property(RATIO, 1.6123),
    "convexity": Property(RATIO, 1.5233),
    "aspect ratio": Property(RATIO, 1.1386),
    "modification ratio": Property(RATIO, 1.2317),
    "centre x": Property(RADII, 1.8656),
    "centre y": Property(RADII, 1.7148),
}


@once
def find_loops(signature: Signature) -> list[Feature]:
    """The loops, closed or nearly so, the largest first."""
    skeleton, origin = signature.skeleton, origin_of(signature)
    reach = GAP * origin.radius / 2
    # Thickening closes gaps but fills narrow loops, so the holes found with and without it are added up.
    inside = np.zeros(skeleton.shape, np.uint8)
    for hole in _holes(thicken(skeleton, reach)):
        cv2.fillPoly(inside, [hole], 1)
    inside = thicken(inside, reach)
    for hole in _holes(skeleton.view(np.uint8)):
        cv2.fillPoly(inside, [hole], 1)
    holes = sorted(_holes(((inside == 0) | skeleton).view(np.uint8)), key=cv2.contourArea, reverse=True)[:MOST]
    return [_loop(hole, origin) for hole in holes if cv2.contourArea(hole) >= SMALLEST * origin.radius**2]


def _holes(walls: np.ndarray) -> list[np.ndarray]:
    """The pixels of `walls` that surround each enclosed region, in order."""
    contours, _ = cv2.findContours(walls, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    # OpenCV traces a hole the opposite way round from an outer edge.
    return [contour for contour in contours if cv2.contourArea(contour, oriented=True) > 0]


def _loop(hole: np.ndarray, origin: Origin) -> Feature:
    left, top, width, height = cv2.boundingRect(hole)
    patch = np.zeros((height + 2, width + 2), np.uint8)
    cv2.fillPoly(patch, [hole], 1, offset=(1 - left, 1 - top))
    # Traced again from outside, the outline no longer runs up and down the strokes that end within the loop.
    (edge, *_), _ = cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left - 1, top - 1))
    outline = cv2.approxPolyDP(edge, STAIRS, closed=True)
    hull, moments, radius = cv2.convexHull(edge), cv2.moments(edge), origin.radius

    area, perimeter = moments["m00"], cv2.arcLength(outline, closed=True)
    longest, angle, shortest = _diameters(hull[:, 0])
    inscribed = 2 * float(cv2.distanceTransform(patch, cv2.DIST_L2, cv2.DIST_MASK_5).max()) - 1
    x, y = origin.place(moments["m10"] / area, moments["m01"] / area)
    roundness = 4 * area / (math.pi * longest**2)
    properties = {
        "perimeter": perimeter / radius,
        "maximum diameter": longest / radius,
        "maximum diameter angle": angle,
        "inscribed diameter": inscribed / radius,
        "bounding circle radius": cv2.minEnclosingCircle(hull)[1] / radius,
        "area": area / radius**2,
        "moment axis angle": moment_axis(moments),
        "form factor": 4 * math.pi * area / perimeter**2,
        "roundness": roundness,
        "compactness": math.sqrt(roundness),
        "extent": area / ((width - 1) * (height - 1)),
        "solidity": area / cv2.contourArea(hull),
        "convexity": cv2.arcLength(cv2.convexHull(outline), closed=True) / perimeter,
        "aspect ratio": longest / shortest,
        "modification ratio": inscribed / longest,
        "centre x": x,
        "centre y": y,
    }
    key = (x / REACH, y / REACH, math.log(longest / radius) / GROWTH, math.log(shortest / radius) / GROWTH)
    closed = np.concatenate([outline[:, 0], outline[0]], dtype=np.float32)
    return Feature("loop", properties, closed, key)


def _diameters(hull: np.ndarray) -> tuple[float, float, float]:
    """The greatest width of a convex polygon, the angle of that width, and the least width."""
    corners = hull[:, 0] + 1j * hull[:, 1]
    chords = corners[:, None] - corners
    longest = chords.flat[np.abs(chords).argmax()]
    # The least width stands on one of the sides.
    sides = np.append(chords.diagonal(1), chords[-1, 0])
    heights = np.abs((chords / sides[:, None]).imag).max(axis=1) * np.abs(sides)
    return float(abs(longest)), axis_angle(longest.real, longest.imag), float(heights.min())
