"""Handwriting told from everything else, pixel by pixel, by a small network that training/finder.py fits."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..model import SHIPPED

# The network was fitted with these, so a change means fitting it again.
STRIDE = 32  # pixels to a cell of the coarsest layer
WIDEST_STROKE = 21  # pixels; anything wider is a shadow or a tint
NEIGHBOURHOOD = 41  # pixels over which contrast is evened out, so that pencil looks like ink
GRAIN = 16  # grey levels of 255; keeps that from turning bare paper into marks
HUE_GAIN = 3  # differences between colours are small beside the contrast

LIKELY = 0.4  # the chance from which a pixel is taken for a mark of that kind; judgement
BARE = (0.03, 0.2)  # darkness and shade up to which a margin is bare paper; judgement


@dataclass(frozen=True, eq=False)
class Marks:
    """Maps of one height and width. Where a stroke crosses a rule, both chances are high."""

    hand: NDArray[np.float32]  # the chance that a pen has been here
    other: NDArray[np.float32]  # the chance of print, a rule, a stamp, a pattern or something that is not paper
    dark: NDArray[np.float32]  # 0 on paper, 1 on black
    hue: NDArray[np.float32]  # two deep: how much darker than green are red and blue, as a share of the darkness

    @property
    def print_ratio(self) -> float:
        """How many times print outweighs handwriting. Darkness counts squared, so that the paper's grain is nothing."""
        weights = self.dark**2
        return float(np.sum(self.other * weights) / (np.sum(self.hand * weights) + 1e-6))


def marks_in(pixels: NDArray[np.uint8]) -> Marks:
    """Sort the marks of an RGB picture in which a signature is about 50 to 600 pixels long."""
    planes = planes_of(pixels)
    hand, other = chances = np.zeros((2, *pixels.shape[:2]), np.float32)
    # The network takes most of a search's time, so it is spared the margins.
    x, y, width, height = cv2.boundingRect(((planes[3] > BARE[0] ** 0.5) | (planes[4] > BARE[1])).view(np.uint8))
    if width:
        window = np.s_[:, max(y - STRIDE, 0) : y + height + STRIDE, max(x - STRIDE, 0) : x + width + STRIDE]
        chances[window] = _chances(planes[window])
    green, red, blue = (cv2.blur(plane, (3, 3)) for plane in planes[:3])
    strength = HUE_GAIN * green + (red + blue) / 3 + np.float32(0.1)
    return Marks(hand, other, planes[3] ** 2, np.dstack([red / strength, blue / strength]))


def _chances(planes: NDArray[np.float32]) -> NDArray[np.float32]:
    height, width = planes.shape[1:]
    padded = np.pad(planes, ((0, 0), (0, -height % STRIDE), (0, -width % STRIDE)))
    return SHIPPED.run("marks.onnx", ["chances"], planes=padded[None])[0][0, :, :height, :width]


def planes_of(pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    """What the network sees, (5, height, width): contrast, two of hue, the darkness's root, the paper's shade."""
    paper = paper_of(pixels, WIDEST_STROKE)
    dark = cv2.bitwise_not(cv2.divide(cv2.max(pixels, (1, 1, 1, 0)), cv2.max(paper, (1, 1, 1, 0)), scale=255))
    grey, shade = cv2.cvtColor(dark, cv2.COLOR_RGB2GRAY), cv2.cvtColor(paper, cv2.COLOR_RGB2GRAY)
    window = (NEIGHBOURHOOD, NEIGHBOURHOOD)
    gain = 1 / (cv2.blur(cv2.dilate(grey, np.ones(window, np.uint8)), window) + np.float32(GRAIN))
    planes = np.empty((5, *grey.shape), np.float32)
    red, green, blue = cv2.split(dark)
    np.multiply(green, gain, out=planes[0])
    for plane, colour in ((planes[1], red), (planes[2], blue)):
        np.multiply(cv2.addWeighted(colour, HUE_GAIN, green, -HUE_GAIN, 0, dtype=cv2.CV_32F), gain, out=plane)
    np.sqrt(grey * np.float32(1 / 255), out=planes[3])
    planes[4] = 1 - shade * np.float32(1 / max(int(shade.max()), 1))
    return planes


def paper_of(pixels: np.ndarray, side: int) -> np.ndarray:
    """What is left when dark marks narrower than `side` pixels are closed."""
    return cv2.morphologyEx(cv2.blur(pixels, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
