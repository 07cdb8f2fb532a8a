"""What every calibration shares: the weight of a case, the loss, and the limits that follow from the scores."""

import numpy as np
from scipy.special import expit

from .corpora import DRAWN

# Against 1 for the other corpora: one has four signers, one no imitations, and the rest no real ink.
SAY = {"ssbi": 0.5, "media": 0.3} | dict.fromkeys(DRAWN, 0.3)
MISLABELLED = 0.001  # share of cases allowed to be inexplicable, so that a few cannot steer the fit

# Below the 0.5% and 2% that Paraph promises, because other signers will differ from these.
FORGERIES_MATCHED, GENUINE_REFUSED = 0.004, 0.012
# By count of references. So few show next to nothing of how the signer varies, so the error differs most among signers.
GENUINE_REFUSED_WITH = {1: 0.003, 2: 0.007}
LEAST_RATIO = 1.0  # log10: no verdict on less than moderate support


def say_of(cases: np.ndarray) -> np.ndarray:
    """Each case's weight: half to each label, and within that a share to each corpus, whatever its size."""
    say = np.zeros(len(cases))
    for corpus in np.unique(cases["corpus"]):
        for label in np.unique(cases["genuine"][cases["corpus"] == corpus]):
            chosen = (cases["corpus"] == corpus) & (cases["genuine"] == label)
            say[chosen] = SAY.get(corpus, 1) / chosen.sum()
    return say / say.sum()


def limits(cases: np.ndarray, scores: np.ndarray) -> tuple[tuple[float, float], tuple[float, float]]:
    """The band and the cap, from the cases' scores."""
    say, genuine = say_of(cases), cases["genuine"]
    share = GENUINE_REFUSED_WITH.get(int(cases["references"][0]), GENUINE_REFUSED)
    refused = np.quantile(scores[genuine], share, weights=say[genuine], method="inverted_cdf")
    matched = np.quantile(scores[~genuine], 1 - FORGERIES_MATCHED, weights=say[~genuine], method="inverted_cdf")
    band = min(float(refused), -LEAST_RATIO), max(float(matched), LEAST_RATIO)
    return band, (-_supported(cases, -scores, ~genuine), _supported(cases, scores, genuine))


def _supported(cases: np.ndarray, scores: np.ndarray, right: np.ndarray) -> float:
    """The largest log10 ratio that the cases at or beyond it bear out, had one more signature misled."""
    say = say_of(cases)
    one_more = 0.5 / len(np.unique(cases[~right][["corpus", "signer", "file"]]))
    steps = np.arange(0, 6, 0.1)
    beyond = scores >= steps[:, None]
    borne_out = (beyond @ (say * right)) / (beyond @ (say * ~right) + one_more) >= 10**steps
    return float(steps[max(borne_out.argmin() - 1, 0)])


def log_loss(scores: np.ndarray, sign: np.ndarray, say: np.ndarray) -> tuple[float, np.ndarray]:
    """The weighted log loss of log10 ratios, and its slope in each."""
    right = expit(sign * scores * np.log(10))
    allowed = MISLABELLED + (1 - 2 * MISLABELLED) * right
    return -say @ np.log(allowed), -say * sign * np.log(10) * (1 - 2 * MISLABELLED) * right * (1 - right) / allowed
