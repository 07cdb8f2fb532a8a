"""`python -m benchmarks.validation`: write the measured rates that the page and the PDF quote.

They come from the same checks as the verdict table of docs/accuracy.md. Run it after every new fit.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np

from paraph.classification.decision import Verdict
from paraph.evaluation.protocol import Check
from paraph.model import RATES, SHIPPED
from paraph.report.validation import STEP
from training.cases import COUNTS
from training.work import ship, table_file

from .checks import SCANNED, held_out_checks, with_references


def outcomes(corpora: Sequence[Sequence[Check]], kind: str) -> dict[str, Any]:
    """The fields of `Outcomes`. Each corpus has the same say, however many checks it has."""
    groups = [[check for check in corpus if check.kind == kind] for corpus in corpora]
    counts = {v: np.array([sum(check.verdict == v for check in group) for group in groups]) for v in get_args(Verdict)}
    sizes = sum(counts.values())
    spread: dict[int, float] = defaultdict(float)
    for group in groups:
        for step, count in Counter(round(check.log10_lr / STEP) for check in group).items():
            spread[step] += count / len(group) / len(groups)
    return {
        "signatures": len({check.file for group in groups for check in group}),
        "counts": {verdict: int(each.sum()) for verdict, each in counts.items()},
        "shares": {verdict: round(np.mean(each / sizes), 6) for verdict, each in counts.items()},
        "highest": {verdict: round(np.max(each / sizes), 6) for verdict, each in counts.items()},
        "first_step": min(spread),
        "spread": [round(spread[step], 6) for step in range(min(spread), max(spread) + 1)],
    }


def measured(corpora: Sequence[Sequence[Check]]) -> dict[str, Any]:
    """What is stored for one count of references, from each corpus's checks with that many."""
    return {
        "corpora": len(corpora),
        "signers": sum(len({check.signer for check in corpus}) for corpus in corpora),
        "genuine": outcomes(corpora, "genuine"),
        "imitations": outcomes(corpora, "skilled"),
    }


def main() -> None:
    checks = held_out_checks()
    entries = {count: measured([with_references(checks[corpus], count) for corpus in SCANNED]) for count in COUNTS}
    ship(SHIPPED.with_file(RATES, table_file({"model": SHIPPED.hash, **entries}, decimals=6)))


if __name__ == "__main__":
    main()
