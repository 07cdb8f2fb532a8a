"""Fitting the fusion's numbers to cases with known answers."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from paraph.strokes.circumstances import CIRCUMSTANCES, OF_PICTURES, OF_SIGNER
from paraph.strokes.fusion import MEMBERSHIP, Calibration, parts_of, usable

SAY = {"ssbi": 0.5, "svc2004": 0.5}  # against 1 for the other corpora: one has four signers, the other no real ink
# Chosen by leaving each corpus out in turn.
CORRECTION = 0.6  # what the correction is drawn towards
RIDGE = {"weights": 0.03, "correction": 0.005, "signer gains": 0.02, "picture gains": 0.00005, "allowance": 0.0004}
MISLABELLED = 0.001  # share of cases allowed to be inexplicable, so that a few cannot steer the fit

# Below the 0.5% and 2% that Paraph promises, because other signers will differ from these.
FORGERIES_MATCHED, GENUINE_REFUSED = 0.004, 0.009
# By count of references. So few show next to nothing of how the signer varies, so the error differs most among signers.
GENUINE_REFUSED_WITH = {1: 0.001, 2: 0.004}
LEAST_RATIO = 1.0  # log10: no verdict on less than moderate support


def say_of(cases: np.ndarray) -> np.ndarray:
    """Each case's weight: half to each label, and within that a share to each corpus, whatever its size."""
    say = np.zeros(len(cases))
    for corpus in np.unique(cases["corpus"]):
        for label in (True, False):
            chosen = (cases["corpus"] == corpus) & (cases["genuine"] == label)
            say[chosen] = SAY.get(corpus, 1) / chosen.sum()
    return say / say.sum()


def scores_of(fit: Calibration, cases: np.ndarray) -> np.ndarray:
    return parts_of(fit, cases["figures"], cases["level"], cases["circumstances"]).sum(axis=1)


def fit_scores(cases: np.ndarray) -> Calibration:
    """Regularised logistic regression; the band and the cap are left open."""
    figures, level, about = (cases[field].astype(float) for field in ("figures", "level", "circumstances"))
    say, sign, counts = say_of(cases), np.where(cases["genuine"], 1.0, -1.0), usable(about)
    shares = say[:, None] * counts / (say @ counts)
    middle, mean_level = (shares * figures).sum(axis=0), (shares * level).sum(axis=0)
    above, steadier = (figures - middle) * counts, (level - mean_level) * counts
    spread = np.sqrt((shares * (above - CORRECTION * steadier) ** 2).sum(axis=0))
    count, parts = MEMBERSHIP.shape
    sizes = [count, parts, len(CIRCUMSTANCES) * parts, 1 + len(CIRCUMSTANCES)]
    ridge = np.repeat(list(RIDGE.values()), [count, parts, len(OF_SIGNER) * parts, len(OF_PICTURES) * parts, sizes[-1]])
    ridge[-sizes[-1]] = 0

    def unpack(values: np.ndarray) -> Calibration:
        weights, correction, gains, allowance = np.split(values, np.cumsum(sizes)[:-1])
        correction = MEMBERSHIP @ (CORRECTION + correction)
        neutral, open_ended = middle - correction * mean_level, (-np.inf, np.inf)
        return Calibration(
            neutral, correction, weights / spread, gains.reshape(-1, parts), allowance, *[open_ended] * 2
        )

    def cost(values: np.ndarray) -> tuple[float, np.ndarray]:
        fit = unpack(values)
        split = parts_of(fit, figures, level, about)
        loss, slope = log_loss(split.sum(axis=1), sign, say)
        by_part = slope[:, None] * np.exp(about @ fit.gains)
        gradient = [
            ((fit.correction * steadier - above).T @ by_part * MEMBERSHIP).sum(axis=1) / spread,
            fit.weights @ (steadier.T @ by_part * MEMBERSHIP),
            (about.T @ (slope[:, None] * split[:, :-1])).ravel(),
            [slope.sum(), *slope @ about],
        ]
        return loss + ridge @ values**2, np.concatenate(gradient) + 2 * ridge * values

    # A poor picture may weaken a part or excuse a difference. It is never itself a sign of forgery.
    of_pictures = [name in OF_PICTURES for name in CIRCUMSTANCES]
    bounds: list[tuple[float | None, float | None]] = [(0, None)] * count + [(-CORRECTION, 1 - CORRECTION)] * parts
    bounds += [(None, 0 if poor else None) for poor in of_pictures for _ in range(parts)]
    bounds += [(0 if poor else None, None) for poor in [False, *of_pictures]]
    start = np.repeat([0.1, 0, 0, 0], sizes)
    fit = unpack(minimize(cost, start, jac=True, bounds=bounds, method="L-BFGS-B", options={"ftol": 1e-7}).x)

    # The ridge shrinks every score; one free factor gives them their right size again.
    scores = scores_of(fit, cases)
    factor, shift = minimize(lambda line: log_loss(line[0] * scores + line[1], sign, say)[0], [1, 0]).x
    return replace(fit, weights=factor * fit.weights, allowance=factor * fit.allowance + shift * np.eye(sizes[-1])[0])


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
