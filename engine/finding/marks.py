"""Handwriting told from everything else, pixel by pixel, by a small network that training/finder/marks.py fits."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ..model import Model

NETWORK = "marks.onnx"
# The network was fitted with these, so a change means fitting it again.
STRIDE = 32  # pixels to a cell of the coarsest layer
WIDEST_STROKE = 21  # pixels; anything wider is a shadow or a tint
NEIGHBOURHOOD = 41  # pixels over which contrast is evened out, so that pencil looks like ink
GRAIN = 16  # grey levels of 255; keeps that from turning bare paper into marks
HUE_GAIN = 3  # differences between colours are small beside the contrast

LIKELY = 0.4  # the chance from which a pixel is taken for a mark of that kind; judgement
# From crops of the fitting signers, with and without print.
SURELY_NOT = 0.1  # chance of handwriting
BARE = 0.1  # print ratio below which there is none
CAPTION = (0.03, 0.045)  # the same two for a few printed words, of which the network is very sure
TIGHT = 0.85  # share of a picture's height
RULE = 0.75  # share of a picture's width that a signing line runs level


@dataclass(frozen=True, eq=False)
class Marks:
    """Maps of one height and width. Where a stroke crosses a rule, both chances are high."""

    hand: NDArray[np.float32]  # the chance that a pen has been here
    other: NDArray[np.float32]  # the chance of print, a rule, a stamp, a pattern or something that is not paper
    dark: NDArray[np.float32]  # 0 on paper, 1 on black
    hue: NDArray[np.float32]  # two deep: how much darker than green are red and blue, as a share of the darkness

    def print_ratio(self, doubt: float = LIKELY) -> float:
        """The ink that is print, with less than that chance of handwriting, over the ink that is handwriting."""
        printed, written = (self.other > LIKELY) & (self.hand < doubt), self.hand > LIKELY
        return float(self.dark[printed].sum() / (self.dark[written].sum() + 1e-3))

    @property
    def is_flourish(self) -> bool:
        """Whether the picture is cropped to a few long strokes, all joined to handwriting, which spans its height."""
        written = self.hand > LIKELY
        count, labels = cv2.connectedComponents((self.hand + self.other > LIKELY).view(np.uint8))
        apart = np.bincount(labels[written], minlength=count) == 0
        loose = self.dark[apart[np.asarray(labels, np.intp)] & (labels > 0)].sum() / (self.dark[written].sum() + 1e-3)
        return (
            loose < BARE / 3
            and self.print_ratio() < 2
            and cv2.boundingRect(written.view(np.uint8))[3] > TIGHT * len(written)
        )

    @property
    def has_print(self) -> bool:
        """The network half takes a long stroke for a rule or a stamp's ring, so such a mark must also be level."""
        if self.print_ratio(CAPTION[0]) >= CAPTION[1]:
            return True
        if self.print_ratio() < BARE:
            return False
        printed = cv2.dilate((self.other > LIKELY).view(np.uint8), np.ones((3, 1), np.uint8))
        return self.print_ratio(SURELY_NOT) >= BARE or bool(printed.mean(axis=1).max() > RULE)


def marks_in(pixels: NDArray[np.uint8], model: Model) -> Marks:
    """Sort the marks of an RGB picture in which a signature is about 150 to 450 pixels long."""
    planes = planes_of(pixels)
    height, width = planes.shape[1:]
    padded = np.pad(planes, ((0, 0), (0, -height % STRIDE), (0, -width % STRIDE)))
    [[logits]] = model.run(NETWORK, ["logits"], planes=padded[None])
    hand, other = expit(logits[:, :height, :width])
    green, red, blue = (cv2.blur(plane, (3, 3)) for plane in planes[:3])
    strength = HUE_GAIN * green + (red + blue) / 3 + np.float32(0.1)
    return Marks(hand, other, planes[3] ** 2, np.dstack([red / strength, blue / strength]))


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
