"""A name and a style of writing, turned into the plan of a signature."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .letters import BOWLED, CAPITALS, MARKS, SMALL, UNJOINED, Move, moves
from .plan import Plan

Flourish = Literal["none", "tail", "underline", "sweep", "zigzag"]

# All by judgement, from contact sheets.
WORD_GAP = 1.1  # x-heights
LEAD_IN = 0.8  # share of the join that is still drawn when the pen has lifted before a letter
TUCK = 0.5  # how far the next letter slides under a capital's overhang, per unit of its height above the x-height
LEAD_OUT = complex(0.7, 0.5)  # x-heights from a word's last target to where the pen leaves
PULL = 0.3  # log pressure gained on a move in the hand's strong direction, and lost against it
ACCENT = 0.2  # standard deviation of the log pressure peculiar to each move


@dataclass(frozen=True)
class Style:
    """How one person shapes a name. Lengths are in x-heights."""

    slant: float = 0.35  # horizontal shift per unit of height
    rise: float = 0.05  # of the baseline, per unit of width
    width: float = 1.0  # factor on the width of small letters
    spacing: float = 0.35  # between letters
    reach: float = 1.0  # factor on ascenders and descenders
    capitals: float = 1.15  # factor on the size of capitals
    roundness: float = 1.0  # factor on every bend
    fade: float = 0.25  # share of the x-height lost by the end of a word
    lifts: float = 0.1  # chance that a given join is made in the air
    flourish: Flourish = "none"


def spell(name: str, style: Style, rng: np.random.Generator) -> Plan:
    """The plan of `name`. `rng` settles where the pen lifts and presses. Raises ValueError for a letter not drawn."""
    unknown = set(name) - {*SMALL, *CAPITALS, " "}
    if unknown or not name.strip():
        raise ValueError(f"cannot write {name!r}: use the letters {''.join([*CAPITALS, *SMALL])}")

    path: list[Move] = []
    marks: list[Move] = []
    left = 0.0
    for word in name.split():
        path += marks  # those of the word before; the last word's wait for the flourish
        body, marks = _word(word, left, style, rng)
        path += body
        left = max(move.target.real for move in body) + WORD_GAP
    path += _flourish(style.flourish, path[-1].target) + marks

    target, bend, down = map(np.array, zip(*path, strict=True))
    target = target + style.slant * target.imag
    # Most hands press on the downstroke, give or take the way they hold the pen.
    strong = rng.normal(-np.pi / 2, 0.5)
    heading = np.angle(np.diff(target, prepend=target[0]))
    force = PULL * np.cos(heading - strong) + rng.normal(0, ACCENT, len(target))
    return Plan(target, bend * style.roundness, down, force, np.arctan(style.rise))


def _word(word: str, left: float, style: Style, rng: np.random.Generator) -> tuple[list[Move], list[Move]]:
    """The moves of the word's body, and those of its dots and bars."""
    body: list[Move] = []
    marks: list[Move] = []
    for index, letter in enumerate(word):
        if letter in CAPITALS:
            form = [move._replace(target=left + move.target * style.capitals) for move in moves(CAPITALS[letter])]
            right = max(move.target.real - TUCK * max(move.target.imag - 1, 0) for move in form)
        else:
            height = 1 - style.fade * index / len(word)
            form = _small(SMALL[letter], left, height, style)
            marks += _small(MARKS.get(letter, ""), left, height, style)
            right = max(move.target.real for move in form)
            if index == 0 or word[index - 1] in UNJOINED or rng.random() < style.lifts:
                form = _lifted(form, complex(left - style.spacing, 0.2), opens_with_bowl=letter in BOWLED)
        body += form
        left = right + style.spacing
    if word[-1] in SMALL:
        body.append(Move(body[-1].target + LEAD_OUT, np.radians(50), True))
    return body, marks


def _small(form: str, left: float, height: float, style: Style) -> list[Move]:
    placed = []
    for move in moves(form):
        x, y = move.target.real, move.target.imag
        core = min(max(y, 0), 1)
        placed.append(move._replace(target=complex(left + x * style.width, core * height + (y - core) * style.reach)))
    return placed


def _lifted(form: list[Move], start: complex, *, opens_with_bowl: bool) -> list[Move]:
    """The letter with the pen coming down afresh. A bowl needs no lead-in; a loop is not one without it."""
    join = form[0]
    if opens_with_bowl:
        return [join._replace(down=False), *form[1:]]
    return [Move(join.target + LEAD_IN * (start - join.target), 0, False), *form]


def _flourish(kind: Flourish, last: complex) -> list[Move]:
    end = last.real
    forms = {
        "none": "",
        "tail": f"{end + 3},1.1,20",
        "underline": f"^{0.12 * end},-1.3,-20 {end + 1},-.8,-12",
        "sweep": f"{end + 1.6},.6,-15 {end + 0.6},-1.1,-120 {0.1 * end},-2,8",
        "zigzag": f"^{0.8 * end},-.8,-40 {0.15 * end},-1.3,10 {end + 1},-1.4,-10",
    }
    return moves(forms[kind])
