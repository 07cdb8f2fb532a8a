"""The error rates of a set of checks. All are shares from 0 to 1."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from ..classification.decision import Verdict
from .metrics import cllr, equal_error_rate
from .protocol import Check

IMPOSTORS = ("skilled", "other")


@dataclass(frozen=True)
class Rates:
    """Genuine signatures against one kind of impostor. FAR, FRR and AER accept a `Check.rank` from 0 up."""

    eer: float  # with one threshold for the corpus
    eer_per_signer: float  # the mean over signers, each with a threshold of their own
    far: float
    frr: float
    aer: float
    cllr: float


@dataclass(frozen=True)
class Summary:
    signers: int
    checks: dict[str, int]  # by kind
    verdicts: dict[str, dict[str, float]]  # by kind, the share of each verdict
    skilled: Rates | None  # None where there is no such check
    other: Rates | None


def summarise(checks: Sequence[Check]) -> Summary:
    kinds = {kind: [check for check in checks if check.kind == kind] for kind in ("genuine", *IMPOSTORS)}
    verdicts = {
        kind: {verdict: sum(check.verdict == verdict for check in own) / len(own) for verdict in get_args(Verdict)}
        for kind, own in kinds.items()
        if own
    }
    skilled, other = (_rates(kinds["genuine"], kinds[kind]) for kind in IMPOSTORS)
    counts = {kind: len(own) for kind, own in kinds.items()}
    return Summary(len({check.signer for check in checks}), counts, verdicts, skilled, other)


def by_signer(checks: Sequence[Check]) -> dict[str, Summary]:
    """Each signer's own errors, in the order of the checks."""
    own = defaultdict(list)
    for check in checks:
        own[check.signer].append(check)
    return {signer: summarise(theirs) for signer, theirs in own.items()}


def _rates(genuine: Sequence[Check], impostors: Sequence[Check]) -> Rates | None:
    own, theirs = _scores_by_signer(genuine), _scores_by_signer(impostors)
    per_signer = [equal_error_rate(own[signer], theirs[signer]) for signer in own if signer in theirs]
    if not per_signer:
        return None
    right, wrong = np.concatenate(list(own.values())), np.concatenate(list(theirs.values()))
    far, frr = float(np.mean(wrong >= 0)), float(np.mean(right < 0))
    return Rates(
        eer=equal_error_rate(right, wrong),
        eer_per_signer=float(np.mean(per_signer)),
        far=far,
        frr=frr,
        aer=(far + frr) / 2,
        cllr=cllr([check.log10_lr for check in genuine], [check.log10_lr for check in impostors]),
    )


def _scores_by_signer(checks: Sequence[Check]) -> dict[str, list[float]]:
    scores = defaultdict(list)
    for check in checks:
        scores[check.signer].append(check.rank)
    return scores
