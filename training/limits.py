"""`python -m training.limits`: measure the thresholds that depend on the descriptors, and write limits.json.

Each is a percentile of what the calibrating signers show, so it keeps its meaning under other descriptors.
"""

from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np

from paraph.evaluation.corpus import SignerFiles
from paraph.model import LIMITS, SHIPPED, Model
from paraph.strokes.likeness import unlikeness

from .checks import Plan, for_signers, known_checks, poorer
from .corpora import SCANNED, calibrating_signers
from .work import kept, ship, table_file

SIGNERS = 12  # of each corpus
PLAN = Plan({"clean": 1}, (5,), 10, 6, poorer)
# Percentiles of an imitation's unlikeness to its nearest reference: the bounds of the limits in strokes/likeness.py.
BOUNDS = {"same style": (65, 90), "attempt": (72, 98)}
DOUBTFUL = 73  # percentile of genuine signatures' `Result.unlikeness`, beyond which other groupings are tried


def measured(corpus: str, signer: SignerFiles, model: Model) -> dict[str, list[float]]:
    values = defaultdict(list)
    for known in known_checks(corpus, signer, PLAN, model):
        found = known.result.findings
        if len(found.comparisons) in PLAN.counts and known.genuine:
            values["relative"].append(found.unlikeness)
        elif len(found.comparisons) in PLAN.counts:
            values["imitation"].append(min(map(unlikeness, found.comparisons)))
    return values


def all_values(model: Model) -> dict[str, list[float]]:
    work = partial(measured, model=model)
    signers = kept("limits", model, lambda: for_signers(work, SCANNED, SIGNERS, calibrating_signers))
    return {name: [value for own in signers for value in own.get(name, [])] for name in set().union(*signers)}


def limits_of(values: dict[str, list[float]]) -> dict[str, Any]:
    bounds = {name: np.percentile(values["imitation"], each).tolist() for name, each in BOUNDS.items()}
    return bounds | {"doubtful": np.percentile(values["relative"], DOUBTFUL)}


def main() -> None:
    model = SHIPPED
    for _ in range(2):  # what is doubtful is measured against the other limits
        model = model.with_file(LIMITS, table_file(limits_of(all_values(model)), decimals=3))
    print(model.limits)
    ship(model)


if __name__ == "__main__":
    main()
