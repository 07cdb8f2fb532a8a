"""Most training pictures are easy, so some of each batch come again from the hardest of late."""

from collections import deque
from collections.abc import Iterable

import numpy as np

REMEMBERED = 200  # pictures; judgement

Example = tuple[np.ndarray, np.ndarray]  # the network's planes, and the truth


class Replay:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._recent: deque[tuple[float, Example]] = deque(maxlen=REMEMBERED)

    def remember(self, losses: Iterable[float], examples: Iterable[Example]) -> None:
        self._recent.extend(zip(losses, examples, strict=False))

    def hard(self, count: int) -> list[Example]:
        """None until enough have been seen."""
        if len(self._recent) < REMEMBERED:
            return []
        odds = np.array([loss for loss, _ in self._recent]) ** 1.5
        return [self._recent[index][1] for index in self._rng.choice(REMEMBERED, count, p=odds / odds.sum())]
