"""Where a page has signatures and other handwriting, by a network that training/finder/detector.py fits."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ..model import Model
from .boxes import Box, box_round, cropped, reduced

NETWORK = "detector.onnx"
# The network was fitted with these, so a change means fitting it again.
GLANCE, SURVEY = 22_000, 560_000  # pixels in all of a first look, which settles a crop, and of a look at a page
CELL, STRIDE = 8, 32  # pixels to a cell of the output, and of the coarsest layer
WIDEST_STROKE = 15  # pixels; anything wider is a shadow or a tint
NEIGHBOURHOOD = 41  # pixels over which contrast is evened out, so that pencil looks like ink
GRAIN = 16  # grey levels of 255; keeps that from turning bare paper into marks

FAINT, SEEN = 0.15, 0.45  # chances from which a box is proposed, and is always looked into; judgement
PROBABLE = 0.65  # chance from which a find is taken for what the detector calls it; from the tuning letters
AGREEING, HIDDEN = 0.6, 0.5  # overlap from which two cells mean one box, and share of a box that a likelier one hides
MOST_CELLS = 3000  # the likeliest; bounds the work, and is enough for a hundred boxes

Boxes = tuple[np.ndarray, np.ndarray]  # for each: left, top, right and bottom; and its two chances


@dataclass(frozen=True)
class Detection:
    box: Box  # in the page's pixels
    signature: float  # the chance that it is a signature
    handwriting: float  # the chance that it is handwriting of any kind


@dataclass(frozen=True, eq=False)
class Look:
    """A part of a page at one scale."""

    area: Box
    dark: NDArray[np.float32]  # 0 on paper, 1 on black
    found: list[Detection]  # the likeliest first
    faint: list[Detection]  # those that are more likely nothing

    @property
    def scale(self) -> float:
        return max(self.dark.shape) / max(self.area[2:])


def look_at(page: NDArray[np.uint8], area: Box, scale: float, model: Model) -> Look:
    """Signatures are found best where they are 40 to 280 pixels long at that scale."""
    red, green, blue = cv2.split(reduced(cropped(page, area), scale))
    planes = planes_of(np.minimum(np.minimum(red, green), blue))  # so that ink of any colour is dark
    height, width = planes.shape[1:]
    found = []
    for corners, chances in zip(*_any_way_up(planes, model), strict=True):
        box = box_round(corners.reshape(2, 2) * area[2:] / (width, height) + area[:2] - [[0], [1]], 0, area)
        if min(box[2:]) > 0:
            found.append(Detection(box, *chances.tolist()))
    seen = [each for each in found if each.handwriting > SEEN]
    return Look(area, planes[1] ** 2, seen, [each for each in found if each not in seen])


def _any_way_up(planes: NDArray[np.float32], model: Model) -> Boxes:
    """Writing is wider than tall, and the network knows it best upright. So tall boxes call for a quarter turn."""
    corners, chances = as_it_lies = _turned_boxes(planes, 0, model)
    width, height = (corners[:, 2:] - corners[:, :2]).T
    if chances[:, 1] ** 2 @ np.log(height / width) <= 0:
        return as_it_lies
    tries = [as_it_lies, *(_turned_boxes(planes, turns, model) for turns in (1, 3))]
    return max(tries, key=lambda boxes: boxes[1][:, 0].max(initial=0))


def _turned_boxes(planes: NDArray[np.float32], turns: int, model: Model) -> Boxes:
    """What is seen after so many quarter turns, in the pixels of the planes as they lie."""
    turned = np.rot90(planes, turns, axes=(1, 2))
    height, width = turned.shape[1:]
    padded = np.pad(turned, ((0, 0), (0, -height % STRIDE), (0, -width % STRIDE)))
    [[cells]] = model.run(NETWORK, ["logits"], planes=np.ascontiguousarray(padded[None]))
    rows = np.reshape(list(_boxes(cells)), (-1, 6))
    corners = rows[:, :4]
    for _ in range(turns):
        corners = corners[:, [3, 0, 1, 2]] * (-1, 1, -1, 1) + (height, 0, height, 0)
        height, width = width, height
    return corners, rows[:, 4:]


def _boxes(cells: NDArray[np.float32]) -> Iterator[np.ndarray]:
    """The corners and the two chances of each. The cells that agree on a box vote on its sides."""
    chances = expit(cells[:2].reshape(2, -1))
    chances[1] = chances.max(axis=0)
    likeliest = np.argsort(-chances.sum(axis=0))[:MOST_CELLS]
    likeliest = likeliest[chances[1, likeliest] > FAINT]
    centres = CELL * (np.column_stack(np.divmod(likeliest, cells.shape[2])[::-1]) + 0.5)
    sides = CELL * np.exp(cells[2:].reshape(4, -1)[:, likeliest].T.clip(max=6))
    corners, chances = np.hstack([centres - sides[:, :2], centres + sides[:, 2:]]), chances[:, likeliest].T
    while len(corners):
        areas = (corners[:, 2:] - corners[:, :2]).prod(axis=1)
        common = np.minimum(corners[:, 2:], corners[0, 2:]) - np.maximum(corners[:, :2], corners[0, :2])
        common = common.clip(0).prod(axis=1)
        votes = (common > AGREEING * (areas + areas[0] - common)) * chances[:, 1] ** 2
        yield np.append(votes @ corners / votes.sum(), chances[0])
        left = common < HIDDEN * np.minimum(areas, areas[0])
        corners, chances = corners[left], chances[left]


def planes_of(grey: NDArray[np.uint8]) -> NDArray[np.float32]:
    """What the network sees, (2, height, width): darkness against the paper, evened out and as it is."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8))
    dark = cv2.divide(cv2.subtract(paper, grey), cv2.max(paper, (64,)), scale=255)
    window = (NEIGHBOURHOOD, NEIGHBOURHOOD)
    nearby = cv2.blur(cv2.dilate(dark, np.ones(window, np.uint8)), window)
    return np.stack([dark / (nearby + np.float32(GRAIN)), np.sqrt(dark * np.float32(1 / 255))], dtype=np.float32)
