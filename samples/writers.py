"""Invented people who sign and are imitated, as many as wanted and the same on every run."""

from dataclasses import dataclass
from enum import IntEnum
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from .ink import BLACK, BLUE, Pen, fit, render
from .letters import CAPITALS
from .motor import CAREFUL, FLUENT, Hand, perform
from .paper import Paper, blank_paper
from .plan import Plan
from .spelling import Flourish, Style, spell
from .variation import NATURAL, PERSONAL, misread, vary

# By judgement: a signature box of about 7 × 3 cm, scanned at 300 dpi.
WIDTH, HEIGHT = 840, 360  # pixels
FILL = (0.74, 0.92)  # least and greatest share of the sheet's width or height that a signature takes
MARGIN = 14  # pixels

_ONSETS = ["b", "c", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "t", "v", "w"]
_VOWELS = ["a", "e", "i", "o", "u", "a", "e", "y"]
_ENDINGS = ["l", "n", "r", "s", "t", "ld", "nd", "rt", "ck", "ng"]


class _Stream(IntEnum):
    """Separate random streams, so that no picture depends on which others were drawn before it."""

    STYLE = 0
    PLAN = 1
    GENUINE = 2
    IMITATION = 3


@dataclass(frozen=True)
class Writer:
    """Someone with a settled signature. Seeds and indices count from 0.

    A picture is RGB: the `paper` given, signed across its middle, or else a blank one of HEIGHT × WIDTH.
    """

    name: str
    style: Style
    pen: Pen
    seed: int

    def genuine(self, index: int, paper: Paper | None = None) -> NDArray[np.uint8]:
        """One signing by the writer."""
        return self._sign(self._plan(), FLUENT, _rng(self.seed, _Stream.GENUINE, index), paper)

    def imitation(self, index: int, paper: Paper | None = None) -> NDArray[np.uint8]:
        """One attempt, with the same kind of pen and paper. Each index is another imitator."""
        rng = _rng(self.seed, _Stream.IMITATION, index)
        return self._sign(misread(self._plan(), rng), CAREFUL, rng, paper)

    def _plan(self) -> Plan:
        rng = _rng(self.seed, _Stream.PLAN)
        return vary(spell(self.name, self.style, rng), PERSONAL, rng)

    def _sign(self, plan: Plan, hand: Hand, rng: np.random.Generator, paper: Paper | None) -> NDArray[np.uint8]:
        strokes = perform(vary(plan, NATURAL, rng), hand, rng)
        sheet = np.array(paper.tooth.shape[::-1] if paper else (WIDTH, HEIGHT))
        size = sheet * rng.uniform(*FILL)
        margin = np.minimum(MARGIN, (sheet - size) // 2)
        corner = rng.uniform(margin, sheet - size - margin)
        placed = fit(strokes, (corner[0], corner[1], size[0], size[1]))
        return render(placed, self.pen, paper or blank_paper(WIDTH, HEIGHT, rng), rng)


def random_writer(seed: int) -> Writer:
    """A writer whose name, style and pen all follow from `seed`."""
    rng = _rng(seed, _Stream.STYLE)
    flourishes = get_args(Flourish)
    style = Style(  # ranges by judgement: beyond them the letters tangle or fall apart
        slant=rng.uniform(-0.1, 0.7),
        rise=rng.uniform(-0.02, 0.16),
        width=rng.uniform(0.85, 1.3),
        spacing=rng.uniform(0.25, 0.55),
        reach=rng.uniform(0.85, 1.45),
        capitals=rng.uniform(1.0, 1.6),
        roundness=rng.uniform(0.8, 1.1),
        fade=rng.uniform(0.05, 0.55),
        lifts=rng.uniform(0, 0.2),
        flourish=flourishes[rng.integers(len(flourishes))],
    )
    name = f"{_random_word(rng, rng.integers(2))} {_random_word(rng, 1)}{rng.choice(_ENDINGS)}"
    return Writer(name, style, BLUE if rng.random() < 0.5 else BLACK, seed)


def _random_word(rng: np.random.Generator, syllables: int | np.integer) -> str:
    """A capital and a vowel, then that many syllables. With none, just an initial."""
    rest = "".join(rng.choice(_ONSETS) + rng.choice(_VOWELS) for _ in range(syllables))
    return str(rng.choice(list(CAPITALS))) + (rng.choice(_VOWELS) + rest if rest else "")


def _rng(seed: int, stream: _Stream, index: int = 0) -> np.random.Generator:
    return np.random.default_rng([seed, stream, index])
