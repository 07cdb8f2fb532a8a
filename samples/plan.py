"""What a hand means to do: a chain of virtual targets, each reached by a circular arc."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Plan:
    """One entry per move, in writing order. The first move is in the air and only sets the starting point."""

    target: NDArray[np.complex128]  # x + iy in x-heights, y upwards from the baseline
    bend: NDArray[np.float64]  # radians turned on the way there, anticlockwise positive
    down: NDArray[np.bool_]  # whether the pen touches the paper on the way
    force: NDArray[np.float64]  # log of the pressure on the way, relative to the hand's mean
    tilt: float = 0.0  # radians, anticlockwise; kept apart so that a change of height leaves the baseline straight

    @property
    def chord(self) -> NDArray[np.complex128]:
        return np.diff(self.target, prepend=self.target[0])
