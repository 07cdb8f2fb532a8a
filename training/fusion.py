"""`python -m training.fusion`: fit the fusion, write fusion.json, and print the figures with each corpus left out."""

import json
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed

from paraph.classification.fusion import FITTED, Calibration
from paraph.evaluation.metrics import cllr, equal_error_rate

from .calibration import fit_scores, left_out_scores, limits
from .cases import COUNTS, signer_cases
from .corpora import FOLDS, WORK, fitting_signers, network_without

MOST_SIGNERS = 40  # of one corpus; more would cost time and add no say


def all_cases() -> np.ndarray:
    """Computed on the first call, and read from the work folder after that."""
    store = WORK / "cases.npy"
    if not store.exists():
        jobs = [
            delayed(signer_cases)(corpus, signer, network_without(fold))
            for fold in FOLDS
            for corpus in fold
            for signer in [signer for signer in fitting_signers(corpus) if signer.forged][:MOST_SIGNERS]
        ]
        np.save(store, np.concatenate(Parallel(n_jobs=-1)(jobs)))
    return np.load(store)


def calibrate(cases: np.ndarray) -> Calibration:
    scores = left_out_scores(cases)
    band, cap = limits(cases, scores)
    fit = replace(fit_scores(cases), band=band, cap=cap)
    for corpus in np.unique(cases["corpus"]):
        own = (cases["corpus"] == corpus) & (cases["condition"] == "clean")
        genuine, forged = scores[own & cases["genuine"]], scores[own & ~cases["genuine"]]
        cost = cllr(genuine.clip(*fit.cap), forged.clip(*fit.cap))
        print(f"{cases['references'][0]:2} {corpus:8} EER {equal_error_rate(genuine, forged):6.1%}  Cllr {cost:.2f}")
    return fit


def main() -> None:
    cases = all_cases()
    fits = {count: calibrate(cases[cases["references"] == count]) for count in COUNTS}
    entries = (
        f'"{count}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(np.round(value, 4).tolist())}' for name, value in vars(fit).items())
        + "\n}"
        for count, fit in fits.items()
    )
    FITTED.write_text("{" + ", ".join(entries) + "}\n")


if __name__ == "__main__":
    main()
