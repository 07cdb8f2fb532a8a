"""Checks with known answers, reduced to what the fusion reads."""

from collections.abc import Iterable

import numpy as np

from paraph.strokes.circumstances import CIRCUMSTANCES
from paraph.strokes.comparison import MEASURES
from paraph.strokes.fusion import Measured, measured

from .checks import Known

COUNTS = (1, 2, 3, 5, 10)  # of references

CASE = np.dtype(
    [
        ("corpus", "U13"),
        ("signer", "U6"),
        ("condition", "U19"),
        ("file", "U24"),
        ("genuine", "?"),
        ("figures", "f4", (2, len(MEASURES))),
        ("level", "f4", (2, len(MEASURES))),
        ("circumstances", "f4", len(CIRCUMSTANCES)),
        ("references", "i1"),
    ]
)


def cases_of(corpus: str, signer: str, checks: Iterable[Known]) -> np.ndarray:
    """An array of CASE. Each counts the references of the style in which it was judged."""

    def row(known: Known) -> tuple:
        *numbers, references = measured(known.result.findings)
        return corpus, signer, known.condition, known.file, known.genuine, *numbers, references.item()

    return np.array(list(map(row, checks)), CASE)


def measured_in(cases: np.ndarray) -> Measured:
    found = Measured(*(cases[field].astype(float) for field in Measured._fields))
    return found._replace(references=found.references[:, None, None])
