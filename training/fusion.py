"""`python -m training.fusion`: fit the fusion, write fusion.json, and print the figures with each corpus left out."""

from dataclasses import replace
from functools import partial

import numpy as np

from paraph.evaluation.corpus import SignerFiles
from paraph.evaluation.metrics import cllr, equal_error_rate
from paraph.model import SHIPPED, Model
from paraph.strokes.fusion import FITTED, Calibration

from .calibration import LEAST_RATIO, limits
from .cases import COUNTS, cases_of
from .checks import Plan, for_signers, known_checks, poorer
from .corpora import DRAWN, SCANNED, calibrating_signers
from .documents import calibrating_writers, written_names
from .overprint import overprinted
from .regression import fit_scores, scores_of
from .work import kept, ship, table_file

PLAIN = Plan({"clean": 2, "one sitting": 1, "questioned degraded": 1, "all degraded": 1}, COUNTS, 16, 12, poorer)
PRINTED = Plan({"questioned printed": 1, "all printed": 1}, (1, 3, 5), 10, 6, overprinted)  # print is slow to search
SIGNERS = {SCANNED: 20, DRAWN: 7, ("media",): 24}  # of one corpus, at most; more would cost time and add no weight
PRINTED_SIGNERS = 7
SHRINK = 0.02  # log of the factor on scores with one reference, in each step


def stored_cases(model: Model, *, printed: bool) -> np.ndarray:
    """Of the calibrating signers."""
    work = partial(_signer_cases, plan=PRINTED if printed else PLAIN, model=model)
    sources = ({SCANNED: PRINTED_SIGNERS} if printed else SIGNERS).items()

    def cases() -> np.ndarray:
        return np.concatenate([each for source in sources for each in for_signers(work, *source, _signers)])

    return kept("printed-cases" if printed else "cases", model, cases)


def _signers(corpus: str) -> list[SignerFiles]:
    return written_names(calibrating_writers()) if corpus == "media" else calibrating_signers(corpus)


def _signer_cases(corpus: str, signer: SignerFiles, plan: Plan, model: Model) -> np.ndarray:
    return cases_of(corpus, signer.name, known_checks(corpus, signer, plan, model))


def calibrate(cases: np.ndarray) -> Calibration:
    fit = _with_limits(fit_scores(cases), cases)
    # With few references the far scores overstate. Shrink them, so that a verdict is worth what it claims.
    while (overstated := np.abs(fit.band(1)) > np.abs(fit.cap(1))).any():
        fit = _with_limits(replace(fit, sureness=fit.sureness - np.outer(overstated[::-1], (0, SHRINK, 0))), cases)
    return fit


def _with_limits(fit: Calibration, cases: np.ndarray) -> Calibration:
    """The band and the cap as lines over 1 / count, through those of each count. The cap never falls with more."""
    scores, counts = scores_of(fit, cases), cases["references"]
    each = np.abs([limits(cases[counts == n], scores[counts == n]) for n in COUNTS]).reshape(len(COUNTS), -1)
    rise, many = np.polyfit(1 / np.array(COUNTS), each, 1).reshape(2, 2, 2)
    (band, cap), (band_of_one, cap_of_one) = np.maximum([many, many + rise], LEAST_RATIO)
    cap_of_one = np.minimum(cap_of_one, cap)
    bands, caps = ([end, one - end] * np.array([-1, 1]) for end, one in ((band, band_of_one), (cap, cap_of_one)))
    return replace(fit, bands=bands, caps=caps)


def print_left_out(cases: np.ndarray, count: int = 5) -> None:
    """What a corpus gets that the fusion, its band and its cap have not seen."""
    for corpus in np.unique(cases["corpus"]):
        fit = calibrate(cases[cases["corpus"] != corpus])
        own = cases[(cases["corpus"] == corpus) & (cases["condition"] == "clean") & (cases["references"] == count)]
        genuine, forged = (scores_of(fit, own[own["genuine"] == label]) for label in (True, False))
        error, (low, high) = equal_error_rate(genuine, forged), fit.band(count)
        print(
            f"{corpus:13} {len(np.unique(own['signer'])):2} signers  EER {error:5.1%}",
            f" Cllr {cllr(genuine.clip(*fit.cap(count)), forged.clip(*fit.cap(count))):.2f}",
            f" forgeries matched {np.mean(forged >= high):.1%}  genuine refused {np.mean(genuine <= low):.1%}",
        )


def main() -> None:
    cases = np.concatenate([stored_cases(SHIPPED, printed=False), stored_cases(SHIPPED, printed=True)])
    ship(SHIPPED.with_file(FITTED, table_file({name: each.tolist() for name, each in vars(calibrate(cases)).items()})))
    print_left_out(cases)


if __name__ == "__main__":
    main()
