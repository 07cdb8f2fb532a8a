"""`python -m training.fusion`: fit the fusion, write fusion.json, and print the figures with each corpus left out."""

from dataclasses import replace
from functools import partial

import numpy as np

from paraph.evaluation.corpus import SignerFiles
from paraph.evaluation.metrics import cllr, equal_error_rate
from paraph.model import SHIPPED, Model
from paraph.strokes.fusion import FITTED, Calibration
from paraph.strokes.learned import NETWORK

from .calibration import fit_scores, limits, scores_of
from .cases import COUNTS, cases_of
from .checks import Plan, for_forged_signers, known_checks, poorer
from .corpora import CORPORA, FOLDS, network_without
from .overprint import overprinted
from .work import kept, ship, table_file

PLAIN = Plan({"clean": 3, "one sitting": 1, "questioned degraded": 1, "all degraded": 1}, COUNTS, 18, 12, poorer)
PRINTED = Plan({"questioned printed": 2, "all printed": 1}, COUNTS, 12, 7, overprinted)  # print is slow to search
MOST_SIGNERS = {False: 40, True: 18}  # of one corpus, on bare paper and on print; more would cost time and add no say


def unseen_by(corpus: str, model: Model) -> Model:
    """The model with descriptors that have not seen the corpus."""
    fold = next(fold for fold in FOLDS if corpus in fold)
    return model.with_file(NETWORK, network_without(fold, model).read_bytes())


def stored_cases(model: Model, *, printed: bool) -> np.ndarray:
    work = partial(_signer_cases, plan=PRINTED if printed else PLAIN, model=model)
    name, most = "printed-cases" if printed else "cases", MOST_SIGNERS[printed]
    return kept(name, model, lambda: np.concatenate(for_forged_signers(work, CORPORA, most)))


def _signer_cases(corpus: str, signer: SignerFiles, plan: Plan, model: Model) -> np.ndarray:
    return cases_of(corpus, signer.name, known_checks(corpus, signer, plan, unseen_by(corpus, model)))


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
    cases = np.concatenate([stored_cases(SHIPPED, printed=False), stored_cases(SHIPPED, printed=True)])
    fits = {count: calibrate(cases[cases["references"] == count]) for count in COUNTS}
    entries = {
        count: {name: np.asarray(value).tolist() for name, value in vars(fit).items()} for count, fit in fits.items()
    }
    ship(SHIPPED.with_file(FITTED, table_file(entries)))
    print_left_out(cases[cases["references"] == 5])


if __name__ == "__main__":
    main()
