"""The thesis's classifier: ten tests, taken as independent and combined by equation 3.32."""

from collections.abc import Sequence

from ..features.extract import PROPERTIES
from ..matching.common import kind_of
from .decision import Decision, Evidence, verdict_of
from .error_model import outcome_log10_lr
from .properties import PropertyTest

BAND = (-1.0, 1.0)  # log10 ratios between which the verdict is inconclusive
CAP = 1.0  # log10

PARTS = {
    "signature": ("Overall shape", "How wide the signature is for its height, and how it tilts."),
    "baseline": ("Baselines", "The slope and the length of the lines on which its main parts rest."),
    "loop": ("Loops", "The size and the lean of its main loops."),
}


def decide(rows: Sequence[PropertyTest]) -> Decision:
    """The verdict from the decisive rows. The score is log10 of the odds of equation 3.32, genuine over forged."""
    tested = [row for row in rows if row.decisive and row.passed is not None]
    evidence = tuple(
        Evidence(name, meaning, sum(map(_log10_lr, part)))
        for kind, (name, meaning) in PARTS.items()
        if (part := [row for row in tested if kind_of(row.feature) == kind])
    )
    score = float(sum(part.log10_lr for part in evidence))
    log10_lr = min(max(score, -CAP), CAP)
    return Decision(verdict_of(log10_lr, no_match=BAND[0], match=BAND[1]), score, log10_lr, evidence)


def _log10_lr(row: PropertyTest) -> float:
    n = sum(value is not None for value in row.references)
    return outcome_log10_lr(PROPERTIES[kind_of(row.feature)][row.property].q, n, passed=bool(row.passed))
