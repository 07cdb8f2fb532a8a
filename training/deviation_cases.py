"""Checks with known answers, reduced to the deviations of their feature tables."""

from dataclasses import dataclass
from functools import partial
from itertools import chain

from paraph.classification.deviations import Deviations, deviations_of
from paraph.evaluation.corpus import SignerFiles
from paraph.model import Model

from .checks import Plan, for_forged_signers, known_checks, poorer
from .corpora import CORPORA
from .work import kept

COUNTS = (2, 3, 4, 5, 7, 10, 16)  # of references
SIGNERS = 20  # of one corpus; the fit has few numbers, and measuring the features is its cost
PLAN = Plan({"clean": 2, "one sitting": 1, "questioned degraded": 1}, COUNTS, 20, 10, poorer)


@dataclass(frozen=True)
class Case:
    corpus: str
    signer: str
    file: str
    references: int
    genuine: bool
    kinds: list[Deviations]


def all_cases(model: Model) -> list[Case]:
    work = partial(signer_cases, model=model)
    return kept("deviation-cases", model, lambda: list(chain(*for_forged_signers(work, CORPORA, SIGNERS))))


def signer_cases(corpus: str, signer: SignerFiles, model: Model) -> list[Case]:
    return [
        Case(corpus, signer.name, known.file, count, known.genuine, deviations_of(known.result.features))
        for known in known_checks(corpus, signer, PLAN, model)
        if (count := len(known.result.references)) in COUNTS
    ]
