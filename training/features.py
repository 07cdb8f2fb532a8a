"""`python -m training.features`: measure q, write q.json, and print what each kind of feature adds to the default."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from paraph.classification.properties import DECISIVE, MEASURED_Q
from paraph.evaluation.metrics import cllr, equal_error_rate
from paraph.features.extract import PROPERTIES
from paraph.features.feature import TYPICAL_Q
from paraph.matching.common import kind_of
from paraph.model import SHIPPED

from .calibration import SAY, fit_scores, say_of, scores_of
from .feature_cases import REFERENCES, SCANNED, Table, all_tables
from .fusion import stored_cases
from .work import ship, table_file

LEAST_Q = 1.05  # the error model needs a q above 1; judgement: about the error of the measurement
FEWEST = 5  # genuine signatures, and forgeries, that must have a feature for its spreads to count
MISSING = 3.0  # spreads by which a missing feature counts as deviating; judgement
RIDGE = 0.001  # on the weights of standardised summaries; judgement: there are few of them
RESAMPLES = 200


def measured_q(tables: Sequence[Table]) -> dict[tuple[str, str], float]:
    """By kind and property: the spread of forgeries over that of genuine signatures that are not references.

    The means are geometric, because a plain mean of such ratios is above 1 even where the spreads are equal.
    """
    logs: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for table in tables:
        genuine = table.cases["genuine"]
        for (feature, name), deviations in table.deviations.items():
            forged, own = (deviations[side & ~np.isnan(deviations)] for side in (~genuine, genuine))
            if min(len(forged), len(own)) >= FEWEST and np.ptp(forged) and np.ptp(own):
                logs[kind_of(feature), name][table.cases["corpus"][0]].append(
                    np.log(forged.std(ddof=1) / own.std(ddof=1))
                )
    return {
        row: float(np.exp(np.average(list(map(np.mean, each.values())), weights=[SAY.get(c, 1) for c in each])))
        for row, each in logs.items()
    }


def write_q(measured: dict[tuple[str, str], float]) -> None:
    """Only where the thesis has none, and never for a property on which its classifier decides."""
    entries = {}
    for kind, properties in PROPERTIES.items():
        wanted = [name for name, known in properties.items() if known.q == TYPICAL_Q]
        found = {name: round(measured[kind, name], 2) for name in wanted if name not in DECISIVE.get(kind, ())}
        if found:
            print(f"{kind:15}", ", ".join(f"{name} {q:.2f}" for name, q in found.items()))
            entries[kind] = {name: max(q, LEAST_Q) for name, q in found.items()}
    ship(SHIPPED.with_file(MEASURED_Q, table_file(entries)))


def summaries(tables: Sequence[Table]) -> np.ndarray:
    """(cases, kinds), standardised: the mean of log(1 + |deviation|), and average where no such feature is common."""

    def summary(table: Table, kind: str) -> np.ndarray:
        rows = [values for (feature, _), values in table.deviations.items() if kind_of(feature) == kind]
        if not rows:
            return np.full(len(table.cases), np.nan)
        return np.log1p(np.abs(np.nan_to_num(rows, nan=MISSING))).mean(axis=0)

    found = np.concatenate([np.column_stack([summary(table, kind) for kind in PROPERTIES]) for table in tables])
    return np.nan_to_num((found - np.nanmean(found, axis=0)) / np.nanstd(found, axis=0))


def left_out(cases: np.ndarray, default: dict[str, np.ndarray], added: np.ndarray) -> np.ndarray:
    """Each case's log10 ratio, from a logistic regression on the default's score and `added` in the other corpora."""
    scores = np.zeros(len(cases))
    for corpus, score in default.items():
        inputs, own = np.column_stack([np.ones(len(cases)), score, added]), cases["corpus"] == corpus
        scores[own] = inputs[own] @ _regress(inputs[~own], cases[~own]) / np.log(10)
    return scores


def _regress(inputs: np.ndarray, cases: np.ndarray) -> np.ndarray:
    signed, say = inputs * np.where(cases["genuine"], 1, -1)[:, None], say_of(cases)

    def cost(weights: np.ndarray) -> float:
        return say @ np.logaddexp(0, -signed @ weights) + RIDGE * weights[2:] @ weights[2:]

    return minimize(cost, np.zeros(inputs.shape[1])).x


def errors(cases: np.ndarray, scores: np.ndarray, samples: Sequence[Sequence[np.ndarray]]) -> np.ndarray:
    """(samples, 2): equal error in percent and Cllr, averaged over a sample's corpora, each an array of indices."""
    genuine, weights = cases["genuine"], [SAY.get(corpus, 1) for corpus in SCANNED]
    sides = [[(scores[own[genuine[own]]], scores[own[~genuine[own]]]) for own in sample] for sample in samples]
    return np.average([[(100 * equal_error_rate(*both), cllr(*both)) for both in each] for each in sides], 1, weights)


def resampled(cases: np.ndarray) -> list[list[np.ndarray]]:
    """The cases of each corpus as they are, and then RESAMPLES times with its signers drawn with replacement."""
    rng, corpora = np.random.default_rng(0), []
    for corpus in SCANNED:
        own = np.flatnonzero(cases["corpus"] == corpus)
        signers = [own[cases["signer"][own] == name] for name in np.unique(cases["signer"][own])]
        picks = rng.integers(len(signers), size=(RESAMPLES, len(signers)))
        corpora.append([own, *(np.concatenate([signers[i] for i in pick]) for pick in picks)])
    return list(map(list, zip(*corpora, strict=True)))


def print_gains(tables: Sequence[Table]) -> None:
    """Neither the descriptors, the fusion nor the regression has seen the corpus that is scored."""
    cases, kinds, fitting = (
        np.concatenate([table.cases for table in tables]),
        summaries(tables),
        stored_cases(SHIPPED, printed=False),
    )
    fitting, samples = fitting[fitting["references"] == REFERENCES], resampled(cases)
    default = {corpus: scores_of(fit_scores(fitting[fitting["corpus"] != corpus]), cases) for corpus in SCANNED}
    before = errors(cases, left_out(cases, default, kinds[:, :0]), samples)
    print(f"{len(tables)} draws, {len(cases)} checks. The default: EER {before[0, 0]:.2f}%, Cllr {before[0, 1]:.3f}")
    for name, added in (*zip(PROPERTIES, kinds.T, strict=True), ("all", kinds)):
        alone = errors(cases, left_out(cases, dict.fromkeys(SCANNED, np.zeros(len(cases))), added), samples[:1])
        change = errors(cases, left_out(cases, default, added), samples) - before
        low, high = np.percentile(change[1:], (2.5, 97.5), axis=0)
        print(
            f"{name:15} alone {alone[0, 0]:.1f}%  EER {change[0, 0]:+.2f} ({low[0]:+.2f} to {high[0]:+.2f})",
            f" Cllr {change[0, 1]:+.3f} ({low[1]:+.3f} to {high[1]:+.3f})",
        )


def main() -> None:
    tables = all_tables(SHIPPED)
    print_gains(tables)
    write_q(measured_q(tables))


if __name__ == "__main__":
    main()
