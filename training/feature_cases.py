"""The feature table of the fusion's own cases, so that both can be set side by side."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby

import numpy as np

from paraph.evaluation.corpus import SignerFiles
from paraph.model import Model

from .cases import cases_of
from .checks import for_forged_signers, known_checks
from .corpora import CORPORA
from .fusion import PLAIN, unseen_by
from .work import kept

REFERENCES = 5
SIGNERS = 30  # of one corpus; reading the pictures is the cost
SCANNED = tuple(corpus for corpus in CORPORA if corpus != "svc2004")  # renderings have no real ink to measure


@dataclass(frozen=True)
class Table:
    """One draw of a fitting signer's references, and the signatures that were checked against it."""

    cases: np.ndarray  # of CASE
    deviations: dict[tuple[str, str], np.ndarray]  # by feature and property, one for each case; NaN if it is missing


def all_tables(model: Model) -> list[Table]:
    work = partial(_tables, model=model)
    return kept("feature-tables", model, lambda: list(chain(*for_forged_signers(work, SCANNED, SIGNERS))))


def _tables(corpus: str, signer: SignerFiles, model: Model) -> list[Table]:
    """Of the draws whose references are all in one style."""
    plan = replace(PLAIN, draws={"clean": PLAIN.draws["clean"]}, counts=[REFERENCES])
    checks = known_checks(corpus, signer, plan, unseen_by(corpus, model))
    tables = []
    for _, same_draw in groupby(
        (each for each in checks if len(each.result.references) == REFERENCES), lambda each: each.draw
    ):
        draw, deviations = list(same_draw), defaultdict(list)
        for row in (row for known in draw for row in known.result.features):
            deviations[row.feature, row.property].append(row.deviation)
        arrays = {row: np.array(values, np.float32) for row, values in deviations.items()}
        tables.append(Table(cases_of(corpus, signer.name, draw), arrays))
    return tables
