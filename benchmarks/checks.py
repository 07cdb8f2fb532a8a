"""The checks of the held-out signers, which several benchmarks share."""

from collections.abc import Sequence

import numpy as np

from paraph.classification.methods import DEFAULT
from paraph.evaluation.metrics import equal_error_rate
from paraph.evaluation.protocol import Alter, Check, run_checks
from paraph.model import SHIPPED
from training.cases import COUNTS
from training.corpora import CORPORA, held_out_signers
from training.work import kept

SCANNED = tuple(corpus for corpus in CORPORA if corpus != "svc2004")
REPEATS = 3  # draws of references for each signer and count


def checks_of(corpus: str, counts: Sequence[int], *, method: str = DEFAULT, alter: Alter | None = None) -> list[Check]:
    by_signer = run_checks(held_out_signers(corpus), counts=counts, method=method, repeats=REPEATS, alter=alter)
    return [check for checks in by_signer for check in checks]


def held_out_checks() -> dict[str, list[Check]]:
    """By corpus."""
    return kept("held-out-checks", SHIPPED, lambda: {corpus: checks_of(corpus, COUNTS) for corpus in CORPORA})


def with_references(checks: Sequence[Check], count: int) -> list[Check]:
    return [check for check in checks if check.references == count]


def values_of(checks: Sequence[Check], kind: str, field: str = "rank") -> np.ndarray:
    return np.array([getattr(check, field) for check in checks if check.kind == kind])


def skilled_error(checks: Sequence[Check]) -> float:
    """The equal error rate against skilled forgeries, with one threshold."""
    return equal_error_rate(values_of(checks, "genuine"), values_of(checks, "skilled"))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, with floats as percentages."""
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)
