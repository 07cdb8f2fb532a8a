"""`python -m training.classifiers`: fit the classifiers that read the feature table, and print their figures."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize

from paraph.classification.distances import CORRELATIONS, DISTANCES, NETWORK, Distance
from paraph.classification.weighing import ANY_KIND, FITTED, say_of
from paraph.evaluation.metrics import cllr, equal_error_rate
from paraph.model import SHIPPED, Model

from . import calibration
from .deviation_cases import COUNTS, Case, all_cases
from .deviation_network import fit_network
from .work import ship, table_file

RIDGE = 0.004  # on the log of a kind's weight over the common one; judgement: no kind should stand or fall alone
LIMITS_FROM = 5  # references; with fewer, too few scores are large to tell where the band and the cap belong


def correlations(cases: Sequence[Case]) -> dict[str, Any]:
    """By kind and two properties: the correlation of the deviations within a genuine feature."""
    pooled = defaultdict(list)
    for found in (found for case in cases if case.genuine and case.references >= LIMITS_FROM for found in case.kinds):
        pooled[found.kind, found.properties].append(found.normal)
    table = {}
    for (kind, names), own in sorted(pooled.items(), key=lambda item: len(item[1])):  # a kind's usual names win
        normal = np.concatenate(own)
        products = normal.T @ normal + np.eye(len(names))  # so that a constant property is independent
        matrix = products / np.sqrt(np.outer(*[products.diagonal()] * 2))
        table[kind] = {name: dict(zip(names, row, strict=True)) for name, row in zip(names, matrix, strict=True)}
    return table


def calibrate(
    distance: Distance, cases: Sequence[Case], about: np.ndarray, model: Model
) -> tuple[dict[str, Any], np.ndarray]:
    """One method's entry in the fitted file, and the cases' scores."""
    kinds = list(dict.fromkeys(found.kind for case in cases for found in case.kinds))
    distances, says = np.zeros((2, len(cases), len(kinds)))
    for i, case in enumerate(cases):
        for found in case.kinds:
            at = i, kinds.index(found.kind)
            distances[at], says[at] = distance(found, model), say_of(found)
    share, group = calibration.say_of(about), np.searchsorted(COUNTS, about["references"])

    def mean(chosen: np.ndarray) -> np.ndarray:
        return np.average(distances[chosen], axis=0, weights=(share[:, None] * says)[chosen] + 1e-12)

    # Each kind is neutral midway between the labels, so that leaving some out weakens a score and does not shift it.
    middles = np.array(
        [
            (mean((group == i) & about["genuine"]) + mean((group == i) & ~about["genuine"])) / 2
            for i in range(len(COUNTS))
        ]
    )

    def unpack(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and the neutral distances, both (counts, kinds)."""
        own, common, shift = np.split(values, [len(kinds), len(kinds) + len(COUNTS)])
        return np.exp(common[:, None] + own), middles * np.exp(shift[:, None])

    def scores_of(values: np.ndarray) -> np.ndarray:
        weights, neutral = unpack(values)
        return (weights[group] * says * (neutral[group] - distances)).sum(axis=1)

    def cost(values: np.ndarray) -> float:
        loss = calibration.log_loss(scores_of(values), np.where(about["genuine"], 1, -1), share)[0]
        return loss + RIDGE * np.mean(values[: len(kinds)] ** 2)

    values = minimize(cost, np.zeros(len(kinds) + 2 * len(COUNTS)), method="L-BFGS-B").x
    (weights, neutral), scores = unpack(values), scores_of(values)
    enough = about["references"] >= LIMITS_FROM
    band, cap = calibration.limits(about[enough], scores[enough])
    # Shrink all scores until a verdict is worth what it claims. Under a cap below LEAST_RATIO there is no verdict.
    shrink = min(1, *(max(abs(most), calibration.LEAST_RATIO) / abs(end) for most, end in zip(cap, band, strict=True)))
    band = min(shrink * band[0], -calibration.LEAST_RATIO), max(shrink * band[1], calibration.LEAST_RATIO)
    pairs = np.stack([shrink * weights, neutral], axis=-1)
    counts = {
        count: dict(zip([*kinds, ANY_KIND], [*own.tolist(), np.median(own, axis=0).tolist()], strict=True))
        for count, own in zip(COUNTS, pairs, strict=True)
    }
    return {"band": band, "cap": cap, "counts": counts}, shrink * scores


def print_figures(name: str, fit: dict[str, Any], scores: np.ndarray, about: np.ndarray) -> None:
    """On the fitting signers themselves: a check of the fit, and no figure to publish."""
    print(name, "band", fit["band"], "cap", fit["cap"])
    for count in COUNTS:
        own = about["references"] == count
        genuine, forged = (scores[own & (about["genuine"] == label)] for label in (True, False))
        error, genuine, forged = equal_error_rate(genuine, forged), genuine.clip(*fit["cap"]), forged.clip(*fit["cap"])
        print(
            f"  {count:2} references  EER {error:5.1%}  Cllr {cllr(genuine, forged):.2f}",
            f" forgeries matched {np.mean(forged >= fit['band'][1]):.1%}",
            f" genuine refused {np.mean(genuine <= fit['band'][0]):.1%}",
        )


def described(cases: Sequence[Case]) -> np.ndarray:
    """The cases as `calibration` takes them."""
    fields = [("corpus", "U8"), ("signer", "U3"), ("file", "U16"), ("references", "i1"), ("genuine", "?")]
    return np.array([tuple(getattr(case, name) for name, _ in fields) for case in cases], fields)


def main() -> None:
    cases = all_cases(SHIPPED)
    about = described(cases)
    model = SHIPPED.with_file(CORRELATIONS, table_file(correlations(cases)))
    model = model.with_file(NETWORK, table_file(fit_network(cases, calibration.say_of(about))))
    fits = {}
    for name, distance in DISTANCES.items():
        fits[name], scores = calibrate(distance, cases, about, model)
        print_figures(name, fits[name], scores, about)
    ship(model.with_file(FITTED, table_file(fits)))


if __name__ == "__main__":
    main()
