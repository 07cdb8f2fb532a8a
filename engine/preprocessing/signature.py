"""One signature, cropped, cleaned and brought to a standard size."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from ..errors import InputError
from ..finding.places import Place
from ..finding.regions import Region, whole_region
from ..reading.picture import Picture
from .ink import darkness, grain, ink_mask, pen_width, relative_ink, stroke_level

RADIUS = 140  # pixels of RMS radius after resampling; judgement: a ballpoint's line is then three pixels wide or so
MARGIN = 0.1  # radii of paper kept round the ink
SURVEY_SIDE = 1400  # pixels; the ink is located on a copy no longer than this
LEAST_CONTRAST = 0.04  # share of the paper's brightness; judgement: hard pencil has three times this

Thinning = Callable[[NDArray[np.float32], NDArray[np.bool_]], NDArray[np.bool_]]  # ink and mask to a skeleton


def plain_skeleton(ink: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Zhang and Suen's."""
    return skeletonize(mask)


@dataclass(frozen=True, eq=False)
class Signature:
    """The arrays share one frame, (height, width) with y down, in which the ink's RMS radius is about RADIUS."""

    name: str
    sha256: str
    page: int
    box: tuple[int, int, int, int]  # x, y, width and height of the region used, in the file's pixels
    pixels: NDArray[np.uint8]  # RGB, as it looked; for display only
    ink: NDArray[np.float32]  # 0 on paper, about 1 on a typical stroke
    mask: NDArray[np.bool_]
    skeleton: NDArray[np.bool_]
    pen_width: float  # pixels of the frame
    resolution: float  # pixels of the picture per RMS radius
    tonal: bool  # whether the ink has shades; a fax or a black-and-white scan has none
    region: Region = field(repr=False)  # what it was cleaned from
    turn: float = 0.0  # degrees anticlockwise by which the frame is turned from the picture
    thin: Thinning = plain_skeleton  # what made the skeleton, and makes it again after a turn

    @property
    def place(self) -> Place:
        return Place(self.page, self.box)

    @property
    def id(self) -> tuple[str, str, str]:
        """Its file and its place there. It stays the same when the signature is numbered, turned or cleaned again."""
        return self.region.name, self.sha256, self.place.id


def clean(picture: Picture | Region) -> Signature:
    """Flatten the paper, find the ink, crop, resample and thin. Raises InputError where there is no writing."""
    region = picture if isinstance(picture, Region) else whole_region(picture)
    grey = np.asarray(cv2.cvtColor(picture.pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    points, pen = _survey(grey, picture.name)
    radius = float(np.sqrt(points.var(axis=0).sum()))
    margin = MARGIN * radius + 2 * pen
    left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(points.max(axis=0) + margin + 1, grey.shape[::-1]).astype(int)
    window, scale = np.s_[top:bottom, left:right], RADIUS / radius

    dark = darkness(resample(grey[window], scale), window=8 * pen * scale)
    mask = ink_mask(dark, pen=pen * scale)
    skeleton = skeletonize(mask)
    if np.count_nonzero(skeleton) < RADIUS:
        raise InputError(f"{picture.name}: shows only specks or a smudge. Use a picture of a signature.")
    return Signature(
        name=picture.name,
        sha256=picture.sha256,
        page=picture.page,
        box=region.box,
        pixels=resample(picture.pixels[window], scale),
        ink=relative_ink(dark, mask, skeleton),
        mask=mask,
        skeleton=skeleton,
        pen_width=pen_width(mask),
        resolution=radius,
        tonal=_has_shades(grey[window]),
        region=region,
    )


def turned(signature: Signature, degrees: float) -> Signature:
    """The signature turned anticlockwise, in a frame that fits it."""
    if degrees == 0:
        return signature
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1)
    points = coordinates(signature.mask) @ matrix[:, :2].T
    matrix[:, 2] = np.rint(MARGIN * RADIUS - points.min(axis=0))
    size = (np.ptp(points, axis=0) + 2 * MARGIN * RADIUS).astype(int).tolist()
    paper = np.median(signature.pixels[::4, ::4], axis=(0, 1)).tolist()
    mask = cv2.warpAffine(signature.mask.astype(np.float32), matrix, size) >= 0.5
    ink = np.asarray(cv2.warpAffine(signature.ink, matrix, size), np.float32).clip(0)  # rounding can go below
    return replace(
        signature,
        pixels=np.asarray(cv2.warpAffine(signature.pixels, matrix, size, borderValue=paper), np.uint8),
        ink=ink,
        mask=mask,
        skeleton=signature.thin(ink, mask),
        turn=signature.turn + degrees,
    )


def resample(image: np.ndarray, scale: float) -> np.ndarray:
    """`image` at `scale` times its size, without aliasing."""
    size = (max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def coordinates(mask: NDArray[np.bool_]) -> NDArray[np.float32]:
    """The (x, y) of the set pixels, (count, 2), in reading order."""
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return np.column_stack([columns, rows]).astype(np.float32)


def _survey(grey: NDArray[np.uint8], name: str) -> tuple[NDArray[np.float32], float]:
    """Where the ink is and how wide the pen is, in the picture's pixels."""
    scale = 1 / (1 + max(grey.shape) // SURVEY_SIDE)  # whole numbers are quickest
    dark = darkness(resample(grey, scale), window=0.08 * scale * max(grey.shape))
    level = stroke_level(dark)
    above = level - np.median(dark[::3, ::3])  # with no ink, the darker grains pass for it and raise the median
    if above > max(LEAST_CONTRAST, 4 * grain(dark)):
        mask = ink_mask(dark, pen=pen_width(dark > level / 2))
        if np.count_nonzero(mask) > 1:
            return coordinates(mask) / np.float32(scale), pen_width(mask) / scale
    raise InputError(f"{name}: is blank, or the writing is too faint to see. Use a picture that shows the signature.")


def _has_shades(grey: NDArray[np.uint8]) -> bool:
    """Whether a fair share of the ink lies between its darkest tone and the paper's."""
    darkest, paper = float(grey.min()), float(np.median(grey[::3, ::3]))
    marked = grey[grey < darkest + 0.75 * (paper - darkest)]
    return bool(np.count_nonzero(marked > darkest + 0.25 * (paper - darkest)) > 0.1 * marked.size)
