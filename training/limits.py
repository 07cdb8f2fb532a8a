"""`python -m training.limits`: measure the thresholds that depend on the descriptors, and write limits.json.

Each is a percentile of what the fitting signers show, so it keeps its meaning under other descriptors.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from paraph.evaluation.corpus import SignerFiles
from paraph.model import LIMITS, SHIPPED, Model
from paraph.strokes.comparison import LOCAL
from paraph.strokes.likeness import unlikeness

from .checks import Plan, known_checks, poorer
from .corpora import CORPORA, fitting_signers
from .work import kept, ship, table_file

SIGNERS = 12  # of each corpus
PLAN = Plan({"clean": 1}, (2, 5), 10, 5, poorer)
LEVELS = ("form", "ink mass")
# Percentiles of an imitation's unlikeness to its nearest reference: the bounds of the limits in strokes/likeness.py.
BOUNDS = {"same style": (65, 90), "attempt": (72, 98)}
DOUBTFUL = 73  # percentile of genuine signatures' `Result.unlikeness`, beyond which other groupings are tried


def measured(corpus: str, signer: SignerFiles, model: Model) -> dict[str, list[float]]:
    values = defaultdict(list)
    for known in known_checks(corpus, signer, PLAN, model):
        found, count = known.result.findings, len(known.result.references)
        if count == 2 and found.style.usual:
            values["usual low"].append(found.style.usual[0])
            values["usual high"].append(found.style.usual[1])
        if count == 5 and found.style.level is not None:
            values["imitation"] += [min(map(unlikeness, found.comparisons))] * (not known.genuine)
            values["length"].append(found.questioned.length)
            values["relative"] += [found.unlikeness] * known.genuine
            for name in LEVELS:
                values[name].append(found.style.level[LOCAL.index(name)])
    return values


def all_values(model: Model) -> dict[str, list[float]]:
    jobs = (
        delayed(measured)(corpus, signer, model) for corpus in CORPORA for signer in fitting_signers(corpus)[:SIGNERS]
    )
    signers = kept("limits", model, lambda: Parallel(n_jobs=-1)(jobs))
    return {name: [value for own in signers for value in own.get(name, [])] for name in set().union(*signers)}


def limits_of(values: dict[str, list[float]]) -> dict[str, Any]:
    """The typical length and levels centre the fusion's circumstances; "usual" stands in with one reference."""
    return {name: np.percentile(values["imitation"], each).tolist() for name, each in BOUNDS.items()} | {
        "doubtful": np.percentile(values["relative"], DOUBTFUL),
        "length": round(2 * np.median(values["length"])) / 2,
        "levels": {name: round(np.median(values[name]), 1) for name in LEVELS},
        "usual": [round(np.median(values[f"usual {end}"]), 1) for end in ("low", "high")],
    }


def main() -> None:
    model = SHIPPED
    for _ in range(2):  # what is doubtful is measured against the other limits
        model = model.with_file(LIMITS, table_file(limits_of(all_values(model)), decimals=2))
    print(model.limits)
    ship(model)


if __name__ == "__main__":
    main()
