"""A blank sheet, as a scanner sees it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

# All by judgement, beside scans of office paper.
WHITE = np.array([245.0, 244.0, 240.0])  # RGB, 0 to 255
BRIGHTNESS = 2.0  # standard deviation between sheets, in grey levels
WARMTH = 1.5  # the same, of the blue channel alone
FIBRE = 0.7  # pixels: the blur that turns white noise into the paper's tooth
TOOTH_SHADE = 0.006  # share of the light, per standard deviation of the tooth
CLOUD = 24  # pixels across a patch of thicker or thinner pulp
CLOUD_SHADE = 0.003  # share of the light


@dataclass(frozen=True, eq=False)
class Paper:
    colour: NDArray[np.float32]  # (height, width, 3) RGB, 0 to 255
    tooth: NDArray[np.float32]  # (height, width): height of the surface in standard deviations; peaks catch the ink


def blank_paper(width: int, height: int, rng: np.random.Generator) -> Paper:
    """A sheet of that many pixels, with its own tone and texture."""
    tooth = np.asarray(cv2.GaussianBlur(rng.random((height, width), np.float32) - 0.5, (0, 0), FIBRE), np.float32)
    tooth /= max(tooth.std(), 1e-6)
    clouds = rng.standard_normal((height // CLOUD + 2, width // CLOUD + 2), np.float32)
    shade = 1 + TOOTH_SHADE * tooth + CLOUD_SHADE * cv2.resize(clouds, (width, height), interpolation=cv2.INTER_CUBIC)
    tone = WHITE + rng.normal(0, BRIGHTNESS) + np.array([0, 0, rng.normal(0, WARMTH)])
    return Paper(np.asarray(cv2.merge([shade * float(level) for level in tone]), np.float32), tooth)
