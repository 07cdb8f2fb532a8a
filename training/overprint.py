"""A signature put on print, and cut out again by the finder."""

from pathlib import Path

import numpy as np

from paraph.preprocessing.document import Document, read_document
from paraph.reading.picture import read_picture

from .scenes import SCENES

KINDS = ("ruled", "squared", "line", "line", "box", "stamp", "cheque", "cheque")  # with the odds of each
SLACK = 0.1  # lengths round the true box within which the finder looks


def overprinted(path: Path, document: Document, rng: np.random.Generator) -> Document:
    """Raises InputError where the finder refuses it."""
    scene = SCENES[rng.choice(KINDS)](read_picture(path, name="").pixels, rng)
    x, y, width, height = scene.box
    slack = round(SLACK * max(width, height))
    return read_document(scene.data, name=path.name, box=(x - slack, y - slack, width + 2 * slack, height + 2 * slack))
