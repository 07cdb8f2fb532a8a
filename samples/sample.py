"""A drawn picture as a file in memory."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

import cv2
import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Sample:
    """A file's name and bytes."""

    name: str
    data: bytes = field(repr=False)

    def open(self) -> io.BytesIO:
        """A fresh file object that carries the name, like an upload."""
        file = io.BytesIO(self.data)
        file.name = self.name
        return file


def saved(name: str, picture: NDArray[np.uint8]) -> Sample:
    """An RGB picture, in the format that `name` ends with."""
    return Sample(name, cv2.imencode(PurePath(name).suffix, cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes())


def numbered(stem: str, pictures: Iterable[NDArray[np.uint8]]) -> tuple[Sample, ...]:
    return tuple(saved(f"{stem}-{number}.png", picture) for number, picture in enumerate(pictures, 1))
