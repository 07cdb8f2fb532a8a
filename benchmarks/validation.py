"""`python -m benchmarks.validation`: write the measured rates that the page and the PDF quote, and print some.

Run it after every new fit.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
from scipy.stats import binomtest

from paraph.classification.decision import Verdict
from paraph.evaluation.protocol import Check
from paraph.model import RATES, SHIPPED
from paraph.report import numbers
from paraph.report.kinds import KINDS
from paraph.report.validation import STEP, Outcomes
from training.work import ship, table_file

from .checks import print_table, with_references
from .kinds import checks_of_kind

RESAMPLES = 2000


def outcomes(checks: Sequence[Check]) -> dict[str, Any]:
    """The fields of `Outcomes`."""
    tally, steps = (
        Counter((each.signer, each.verdict) for each in checks),
        Counter(round(each.log10_lr / STEP) for each in checks),
    )
    signers, signatures = sorted({check.signer for check in checks}), len({check.file for check in checks})
    counts = {verdict: np.array([tally[signer, verdict] for signer in signers]) for verdict in get_args(Verdict)}
    sizes = np.sum(list(counts.values()), axis=0)
    return {
        "signers": len(signers),
        "signatures": signatures,
        "counts": {verdict: int(each.sum()) for verdict, each in counts.items()},
        "intervals": {verdict: _interval(each, sizes, signatures) for verdict, each in counts.items()},
        "first_step": min(steps),
        "spread": [steps[step] for step in range(min(steps), max(steps) + 1)],
    }


def _interval(counts: np.ndarray, sizes: np.ndarray, signatures: int) -> list[float]:
    """A bootstrap over signers. It cannot see what never happened, so Wilson's interval over signatures widens it."""
    drawn = np.random.default_rng(0).integers(len(counts), size=(RESAMPLES, len(counts)))
    resampled = np.percentile(counts[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), (2.5, 97.5))
    wilson = binomtest(round(signatures * counts.sum() / sizes.sum()), signatures).proportion_ci(method="wilson")
    return [float(min(resampled[0], wilson.low)), float(max(resampled[1], wilson.high))]


def measured(checks: Sequence[Check]) -> dict[int, Any]:
    """What is stored for one kind of case, by count of references."""
    return {
        count: {
            name: outcomes([check for check in with_references(checks, count) if check.kind == kind])
            for name, kind in (("genuine", "genuine"), ("imitations", "skilled"))
        }
        for count in sorted({check.references for check in checks})
    }


def _row(entry: dict[str, Any]) -> list[object]:
    genuine, forged = Outcomes(**entry["genuine"]), Outcomes(**entry["imitations"])

    def wrong(each: Outcomes, verdict: str) -> str:
        return f"{100 * each.shares[verdict]:.1f} ({numbers.interval(each.intervals[verdict])})".replace("%", "")

    checks = f"{genuine.checks}, {forged.checks}"
    return [
        checks,
        genuine.shares["match"],
        wrong(genuine, "no_match"),
        wrong(forged, "match"),
        forged.shares["no_match"],
    ]


def main() -> None:
    entries = {kind: measured(checks_of_kind(kind)) for kind in KINDS}
    ship(SHIPPED.with_file(RATES, table_file({"model": SHIPPED.hash, **entries})))
    header = ["Checks", "Genuine `match`", "Genuine `no_match`", "Forgeries `match`", "Forgeries `no_match`"]
    for count in (1, 3, 5):
        print_table([f"{count} references", *header], [[kind, *_row(each[count])] for kind, each in entries.items()])


if __name__ == "__main__":
    main()
