"""`python -m training.limits`: measure the thresholds that depend on the descriptors, and write limits.json.

Each is a percentile of what the fitting signers show, so it keeps its meaning under other descriptors.
"""

from collections import defaultdict

from joblib import Parallel, delayed

from paraph.evaluation.corpus import SignerFiles
from paraph.model import Model
from paraph.strokes.comparison import LOCAL
from paraph.strokes.likeness import unlikeness

from .checks import Plan, known_checks, poorer
from .corpora import CORPORA, fitting_signers
from .work import kept

SIGNERS = 12  # of each corpus
PLAN = Plan({"clean": 1}, (2, 5), 10, 5, poorer)
LEVELS = ("form", "ink mass")


def measured(corpus: str, signer: SignerFiles, model: Model) -> dict[str, list[float]]:
    values = defaultdict(list)
    for known in known_checks(corpus, signer, PLAN, model):
        found, count = known.result.findings, len(known.result.references)
        if count == 2 and found.style.usual:
            values["usual low"].append(found.style.usual[0])
            values["usual high"].append(found.style.usual[1])
        if count == 5 and found.style.level is not None:
            values["genuine" if known.genuine else "imitation"].append(min(map(unlikeness, found.comparisons)))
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
