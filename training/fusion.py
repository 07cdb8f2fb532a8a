"""`python -m training.fusion`: fit the fusion, write fusion.json, and print the figures with each corpus left out."""

import json
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed

from paraph.evaluation.metrics import cllr, equal_error_rate
from paraph.strokes.fusion import FITTED, Calibration

from .calibration import fit_scores, limits, scores_of
from .cases import COUNTS, signer_cases
from .corpora import FOLDS, WORK, fitting_signers, network_without

MOST_SIGNERS = {False: 40, True: 18}  # of one corpus, on bare paper and on print; more would cost time and add no say


def stored_cases(*, printed: bool) -> np.ndarray:
    """Computed on the first call, and read from the work folder after that."""
    store = WORK / ("printed-cases.npy" if printed else "cases.npy")
    if not store.exists():
        jobs = [
            delayed(signer_cases)(corpus, signer, network_without(fold), printed=printed)
            for fold in FOLDS
            for corpus in fold
            for signer in [signer for signer in fitting_signers(corpus) if signer.forged][: MOST_SIGNERS[printed]]
        ]
        np.save(store, np.concatenate(Parallel(n_jobs=-1)(jobs)))
    return np.load(store)


def calibrate(cases: np.ndarray) -> Calibration:
    fit = fit_scores(cases)
    band, cap = limits(cases, scores_of(fit, cases))
    # With few references the far scores overstate. Shrink them all, so that a verdict is worth what it claims.
    shrink = min(1, cap[0] / band[0], cap[1] / band[1])
    band = max(shrink * band[0], cap[0]), min(shrink * band[1], cap[1])
    return replace(fit, weights=shrink * fit.weights, allowance=shrink * fit.allowance, band=band, cap=cap)


def print_left_out(cases: np.ndarray) -> None:
    """What a corpus gets that neither the descriptors nor the fusion, its band and its cap have seen."""
    for corpus in np.unique(cases["corpus"]):
        fit = calibrate(cases[cases["corpus"] != corpus])
        own = cases[(cases["corpus"] == corpus) & (cases["condition"] == "clean")]
        genuine, forged = (scores_of(fit, own[own["genuine"] == label]) for label in (True, False))
        error, genuine, forged = equal_error_rate(genuine, forged), genuine.clip(*fit.cap), forged.clip(*fit.cap)
        print(
            f"{corpus:8} {len(np.unique(own['signer'])):2} signers  EER {error:5.1%}  Cllr {cllr(genuine, forged):.2f}",
            f" forgeries matched {np.mean(forged >= fit.band[1]):.1%}",
            f" genuine refused {np.mean(genuine <= fit.band[0]):.1%}",
        )


def main() -> None:
    cases = np.concatenate([stored_cases(printed=False), stored_cases(printed=True)])
    fits = {count: calibrate(cases[cases["references"] == count]) for count in COUNTS}
    entries = (
        f'"{count}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(np.round(value, 4).tolist())}' for name, value in vars(fit).items())
        + "\n}"
        for count, fit in fits.items()
    )
    FITTED.write_text("{" + ", ".join(entries) + "}\n")
    print_left_out(cases[cases["references"] == 5])


if __name__ == "__main__":
    main()
