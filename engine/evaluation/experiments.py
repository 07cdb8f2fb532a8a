"""The thesis's experiments by name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
from joblib import Parallel, delayed

from ..modules import Modules
from . import achieved, assumptions, rivals
from .corpus import SignerFiles
from .protocol import trials_for
from .study import Study
from .table import Table

REFERENCES = 10  # where an experiment draws one count and none is given; as in the thesis and the baseline paper
REFUSALS = "refusals"


@dataclass(frozen=True)
class Experiment:
    measure: Callable[[Study], Any]  # on one signer
    tabulate: Callable[[Sequence[Any]], list[Table]]  # what was measured on all


EXPERIMENTS = {
    "prediction": Experiment(achieved.measure_prediction, achieved.tabulate_prediction),
    "quality": Experiment(assumptions.measure_quality, assumptions.tabulate_quality),
    "normality": Experiment(assumptions.measure_normality, assumptions.tabulate_normality),
    "baselines": Experiment(achieved.measure_baselines, achieved.tabulate_baselines),
    "classifiers": Experiment(rivals.measure_classifiers, rivals.tabulate_classifiers),
}


def run_experiments(
    corpus: Sequence[SignerFiles],
    names: Sequence[str],
    modules: Modules,
    *,
    references: int = REFERENCES,
    repeats: int = 1,
    jobs: int | None = -1,
) -> Iterator[dict[str, Any]]:
    """What the experiments measure on each signer in turn, for `tables_of`. `jobs` is as for `run_checks`.

    Under REFUSALS is a sentence on each file that could not be read.
    """
    # Each as a corpus of their own, because no experiment checks against other signers.
    trials = (trial for signer in corpus for trial in trials_for([signer], counts=[references], repeats=repeats))
    studies = (Study(trial, modules, repeats) for trial in trials)
    return Parallel(n_jobs=jobs, return_as="generator")(delayed(_measure)(study, names) for study in studies)


def tables_of(measured: Iterable[dict[str, Any]]) -> dict[str, list[Table]]:
    """By experiment."""
    signers = list(measured)
    return {
        name: EXPERIMENTS[name].tabulate([signer[name] for signer in signers])
        for name in signers[0]
        if name != REFUSALS
    }


def _measure(study: Study, names: Sequence[str]) -> dict[str, Any]:
    cv2.setNumThreads(1)  # each core has a process of its own
    return {name: EXPERIMENTS[name].measure(study) for name in names} | {REFUSALS: study.refusals}
