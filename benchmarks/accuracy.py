"""`python -m benchmarks.accuracy`: the tables and plots of docs/accuracy.md, on the held-out signers."""

from collections.abc import Sequence

import numpy as np

from paraph.evaluation.metrics import equal_error_rate
from paraph.evaluation.protocol import Check
from paraph.evaluation.summary import summarise
from training.cases import COUNTS

from .checks import SCANNED, held_out_checks, print_table, skilled_error, values_of, with_references
from .plots import draw_plots

RESAMPLES = 1000


def with_interval(checks: Sequence[Check]) -> str:
    """The equal error rate, with the central 95% of a bootstrap over the signers who have forgeries."""
    signers = sorted({check.signer for check in checks if check.kind == "skilled"})
    if len(signers) < 2:
        return f"{100 * skilled_error(checks):.1f}"
    own = [[check for check in checks if check.signer == signer] for signer in signers]
    genuine, forged = ([values_of(each, kind) for each in own] for kind in ("genuine", "skilled"))
    rates = [
        equal_error_rate(np.concatenate([genuine[i] for i in drawn]), np.concatenate([forged[i] for i in drawn]))
        for drawn in np.random.default_rng(0).integers(len(own), size=(RESAMPLES, len(own)))
    ]
    return "{:.1f} ({:.1f}–{:.1f})".format(100 * skilled_error(checks), *100 * np.percentile(rates, (2.5, 97.5)))


def verdict_figures(checks: Sequence[Check]) -> list[float]:
    summary = summarise(checks)
    assert summary.skilled
    genuine, skilled, other = (summary.verdicts[kind] for kind in ("genuine", "skilled", "other"))
    undecided = (genuine["inconclusive"] + skilled["inconclusive"]) / 2
    return [skilled["match"], genuine["no_match"], undecided, other["no_match"], summary.skilled.cllr]


def main() -> None:
    checks = held_out_checks()
    rows = []
    for corpus, own in checks.items():
        skilled = summarise(with_references(own, 10)).skilled
        assert skilled
        rates = [with_interval(with_references(own, count)) for count in (1, 3, 5, 10)]
        rows.append([corpus, len({check.signer for check in own}), *rates, skilled.eer_per_signer])
    print_table(["Corpus", "Signers", "1 reference", "3", "5", "10", "10, threshold per signer"], rows)

    header = ["Forgeries `match`", "Genuine `no_match`", "`inconclusive`", "Other signers `no_match`", "Cllr"]
    by_count = {
        count: np.mean([verdict_figures(with_references(checks[corpus], count)) for corpus in SCANNED], axis=0)
        for count in COUNTS
    }
    by_corpus = {corpus: verdict_figures(with_references(own, 5)) for corpus, own in checks.items()}
    for title, table in (("References", by_count), ("Corpus", by_corpus)):
        print_table([title, *header], [[key, *row[:-1], f"{row[-1]:.2f}"] for key, row in table.items()])
    draw_plots({corpus: with_references(checks[corpus], 5) for corpus in SCANNED})


if __name__ == "__main__":
    main()
