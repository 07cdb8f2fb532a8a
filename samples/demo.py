"""The demo sets: invented names, drawn on first use and handed out as PNG files in memory."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from .ink import BLACK, BLUE
from .spelling import Style
from .writers import Writer

REFERENCES, GENUINE, IMITATIONS = 5, 3, 3  # pictures in each set

# Styles by eye, to differ from one another.
_WRITERS = {
    writer.name: writer
    for writer in (
        Writer("Lena Halvedy", Style(slant=0.45, capitals=1.3, reach=1.2, flourish="tail"), BLUE, seed=1),
        Writer("Tomas Brelkin", Style(slant=0.2, rise=0.08, roundness=0.85, flourish="underline"), BLACK, seed=2),
        Writer("Mira Delwold", Style(slant=0.55, rise=0.1, capitals=1.4, spacing=0.5, flourish="sweep"), BLUE, seed=6),
        Writer("J Ashgrell", Style(slant=0.35, width=1.2, capitals=1.35, reach=1.2, flourish="zigzag"), BLACK, seed=4),
        Writer("Cora Pelighan", Style(slant=0, rise=0.02, width=1.1, roundness=1.1, lifts=0.2), BLUE, seed=5),
    )
}
DEMO_NAMES: tuple[str, ...] = tuple(_WRITERS)


@dataclass(frozen=True)
class Sample:
    """A PNG file."""

    name: str
    data: bytes = field(repr=False)

    def open(self) -> io.BytesIO:
        """A fresh file object that carries the name, like an upload."""
        file = io.BytesIO(self.data)
        file.name = self.name
        return file


@dataclass(frozen=True)
class DemoSet:
    """One invented signer: references to enrol, and questioned signatures whose truth is known."""

    name: str
    references: tuple[Sample, ...]
    genuine: tuple[Sample, ...]
    imitations: tuple[Sample, ...]


@cache
def demo_set(name: str) -> DemoSet:
    """The set of one of `DEMO_NAMES`. Raises ValueError for any other name."""
    if name not in _WRITERS:
        raise ValueError(f"no demo set is called {name!r}: choose from {', '.join(DEMO_NAMES)}")
    writer = _WRITERS[name]
    return DemoSet(
        name,
        references=_samples("reference", writer.genuine, range(REFERENCES)),
        genuine=_samples("genuine", writer.genuine, range(REFERENCES, REFERENCES + GENUINE)),
        imitations=_samples("imitation", writer.imitation, range(IMITATIONS)),
    )


def _samples(stem: str, draw: Callable[[int], NDArray[np.uint8]], indices: Iterable[int]) -> tuple[Sample, ...]:
    return tuple(Sample(f"{stem}-{number}.png", _png(draw(index))) for number, index in enumerate(indices, 1))


def _png(picture: NDArray[np.uint8]) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()
