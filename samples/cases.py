"""The demo cases: one questioned signature each, with a truth that nothing but `truth` gives away.

Each signing was picked from a handful, for a verdict well clear of its threshold. The cases show what the verdicts
look like, and say nothing of how often they are right.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .demo import REFERENCES, WRITERS
from .documents import cheque, photographed, receipt, specimen_sheet
from .ink import BLACK, BLUE
from .sample import Sample, numbered, saved
from .spelling import Style
from .writers import Writer

Truth = Literal["genuine", "imitation", "other person"]


@dataclass(frozen=True)
class DemoCase:
    title: str
    story: str
    references: tuple[Sample, ...]
    questioned: Sample
    truth: Truth = field(repr=False)


class _Recipe(NamedTuple):
    description: str
    story: str
    truth: Truth
    references: Callable[[], tuple[Sample, ...]]
    file_name: str
    questioned: Callable[[], NDArray[np.uint8]]


def _scans(writer: Writer, count: int = REFERENCES) -> tuple[Sample, ...]:
    return numbered("reference", map(writer.genuine, range(count)))


def _sheet(writer: Writer) -> tuple[Sample, ...]:
    return (saved("specimen-sheet.jpg", specimen_sheet(writer.name, [partial(writer.genuine, i) for i in range(6)])),)


_LENA, _TOMAS, _MIRA, _ASHGRELL, _CORA = WRITERS.values()
_NORA = Writer("Nora Walbrand", Style(slant=0.4, capitals=1.3, spacing=0.45, flourish="underline"), BLUE, seed=7)
_EDWIN = Writer("Edwin Harlomy", Style(slant=0.55, rise=0.08, capitals=1.4, flourish="tail"), BLACK, seed=8)
# Someone who knows Edwin's name, but has never seen how he signs it.
_STRANGER = replace(_EDWIN, style=Style(slant=0, rise=0, width=1.15, capitals=1, fade=0.05, lifts=0.3), seed=9)

_RECIPES = {
    "The lease": _Recipe(
        "Five references, one signature",
        "A landlord holds a lease signed J Ashgrell, and five letters that the tenant is known to have signed.",
        "genuine",
        partial(_scans, _ASHGRELL),
        "lease.png",
        partial(_ASHGRELL.genuine, 5),
    ),
    "The loan": _Recipe(
        "Five references, one signature",
        "A lender compares the signature on a loan agreement with five from Mira Delwold's file.",
        "imitation",
        partial(_scans, _MIRA),
        "loan.png",
        partial(_MIRA.imitation, 4),
    ),
    "The parcel": _Recipe(
        "Five references, one signature",
        "A parcel was signed for as Edwin Harlomy, and the courier has five of his earlier signatures.",
        "other person",
        partial(_scans, _EDWIN),
        "parcel.png",
        partial(_STRANGER.genuine, 0),
    ),
    "The will": _Recipe(
        "Only two references",
        "A will bears Cora Pelighan's name, and her family can find only two other signatures of hers.",
        "imitation",
        partial(_scans, _CORA, 2),
        "will.png",
        partial(_CORA.imitation, 7),
    ),
    "The phone photo": _Recipe(
        "A page photographed on a table",
        "A driver sends a phone photo of a delivery note signed in Lena Halvedy's name.",
        "genuine",
        partial(_scans, _LENA),
        "photo.jpg",
        lambda: photographed(receipt(_LENA.name, partial(_LENA.genuine, 6))),
    ),
    "The specimen sheet": _Recipe(
        "Six references on one sheet",
        "A clerk compares a withdrawal slip with the sheet that Tomas Brelkin signed when he opened his account.",
        "imitation",
        partial(_sheet, _TOMAS),
        "withdrawal.png",
        partial(_TOMAS.imitation, 4),
    ),
    "The cheque": _Recipe(
        "A signature among print and other writing",
        "A cheque for nine hundred is drawn on Nora Walbrand's account, and her bank has five signatures on file.",
        "genuine",
        partial(_scans, _NORA),
        "cheque.jpg",
        lambda: cheque(_NORA, partial(_NORA.genuine, 5)),
    ),
}

DEMO_CASES: Mapping[str, str] = {title: recipe.description for title, recipe in _RECIPES.items()}


@cache
def demo_case(title: str) -> DemoCase:
    """The case of one of `DEMO_CASES`, drawn on first use. Raises ValueError for any other title."""
    if title not in _RECIPES:
        raise ValueError(f"no demo case is called {title!r}: choose from {', '.join(DEMO_CASES)}")
    recipe = _RECIPES[title]
    return DemoCase(
        title, recipe.story, recipe.references(), saved(recipe.file_name, recipe.questioned()), recipe.truth
    )
