"""The material of the finder's training pictures: real ink, drawn print and photographs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import skimage.data

from paraph.model import SHIPPED
from paraph.preprocessing.signature import clean
from paraph.reading.picture import Picture
from paraph.samples.writers import random_writer

from . import printing
from .corpora import fitting_signers, folder_of
from .work import kept

# Pictures of each fitting signer, so that no script dominates. SSBI is left out: its sheets are the test.
PER_SIGNER = {"cedar": 14, "dutch": 16, "bengali": 4, "hindi": 4, "utsig": 7, "svc2004": 4}
DRAWN_WRITERS = 120
LETTERED = 130  # names in block letters, which the corpora are short of
LAYERS = {
    "paragraphs": 90,
    "lone_line": 700,
    "fields": 120,
    "lone_field": 400,
    "ruling": 50,
    "stamps": 80,
    "guilloche": 50,
    "dirt": 40,
}
CHEQUES = "check_00[13579].*"  # the even numbers stay unseen
PHOTOGRAPHS = (  # of scikit-image's; the rest stay unseen
    *("astronaut.png", "brick.png", "camera.png", "coffee.png", "grass.png", "gravel.png", "ihc.png"),
    *("motorcycle_left.png", "retina.jpg", "hubble_deep_field.jpg"),
)
INK_LEVEL = 160  # of 255, for a typical stroke


@dataclass(frozen=True, eq=False)
class Stock:
    inks: list[np.ndarray]
    layers: dict[str, list[np.ndarray]]
    cheques: list[np.ndarray]
    photographs: list[np.ndarray]


def stock(fonts: Sequence[Path]) -> Stock:
    """Made once and kept in the work folder."""

    def make() -> Stock:
        rng = np.random.default_rng(0)
        return Stock(
            layers={
                kind: [getattr(printing, kind)(fonts, rng) for _ in range(count)] for kind, count in LAYERS.items()
            },
            cheques=[_read(path) for path in sorted(folder_of("blank-cheques").glob(CHEQUES))],
            photographs=[_read(Path(skimage.data.data_dir) / name) for name in PHOTOGRAPHS],
            inks=_inks(rng) + [printing.hand_lettering(rng) for _ in range(LETTERED)],
        )

    return kept("finder-stock", SHIPPED, make)


def _inks(rng: np.random.Generator) -> list[np.ndarray]:
    pictures = [
        _read(files[index])
        for corpus, count in PER_SIGNER.items()
        for signer in fitting_signers(corpus)
        for files in [signer.genuine + signer.forged]
        for index in rng.permutation(len(files))[:count]
    ] + [random_writer(1000 + seed).genuine(0) for seed in range(DRAWN_WRITERS)]
    return [cv2.convertScaleAbs(clean(Picture("", pixels, "")).ink, alpha=INK_LEVEL) for pixels in pictures]


def _read(path: Path) -> np.ndarray:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB))
