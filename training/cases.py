"""Checks with known answers, reduced to what the fusion reads."""

from collections.abc import Iterable

import numpy as np

from paraph.strokes.circumstances import CIRCUMSTANCES
from paraph.strokes.fusion import measures
from paraph.strokes.style import FIGURES

from .checks import Known

COUNTS = (1, 2, 3, 4, 5, 7, 10)  # of references

CASE = np.dtype(
    [
        ("corpus", "U8"),
        ("signer", "U3"),
        ("condition", "U19"),
        ("file", "U16"),
        ("references", "i1"),
        ("genuine", "?"),
        ("figures", "f4", len(FIGURES)),
        ("level", "f4", len(FIGURES)),
        ("circumstances", "f4", len(CIRCUMSTANCES)),
    ]
)


def cases_of(corpus: str, signer: str, checks: Iterable[Known]) -> np.ndarray:
    """An array of CASE. Each counts the references of the style in which it was judged."""

    def row(known: Known) -> tuple:
        about = (corpus, signer, known.condition, known.file, len(known.result.references), known.genuine)
        return *about, *measures(known.result.findings)

    return np.array(list(map(row, checks)), CASE)
