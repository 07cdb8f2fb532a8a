"""What every classifier returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["match", "no_match", "inconclusive"]

# The verbal scale of ENFSI's guideline for evaluative reporting (2015), by the ratio at which each step begins.
SCALE = {
    1e6: "extremely strong",
    1e4: "very strong",
    1e3: "strong",
    100: "moderately strong",
    10: "moderate",
    2: "weak",
}


@dataclass(frozen=True)
class Evidence:
    """One named part of a score, in log10 units: above 0 it speaks for the signer, below 0 for an imitator."""

    name: str  # in a lay person's words, such as "Stroke shapes"
    meaning: str  # one plain sentence on what was compared
    log10_lr: float


NOTHING = Evidence("Nothing to compare", "The references share no feature that this method can test.", 0.0)


@dataclass(frozen=True)
class Decision:
    """The parts of `evidence` add up to `score`; `log10_lr` is `score` capped at what validation supports."""

    verdict: Verdict
    score: float
    log10_lr: float
    band: tuple[float, float]  # log10 ratios between which the verdict is inconclusive
    evidence: tuple[Evidence, ...]
    notes: tuple[str, ...] = ()


def decision_from(
    evidence: Sequence[Evidence], *, band: tuple[float, float], cap: tuple[float, float], notes: Sequence[str] = ()
) -> Decision:
    """The parts added up, held within `cap` and judged by `band`; both are a lowest and a highest log10 ratio."""
    score = float(sum(part.log10_lr for part in evidence))
    log10_lr = min(max(score, cap[0]), cap[1])
    verdict = verdict_of(log10_lr, no_match=band[0], match=band[1])
    return Decision(verdict, score, log10_lr, band, tuple(evidence) or (NOTHING,), tuple(notes))


def verdict_of(log10_lr: float, *, no_match: float, match: float) -> Verdict:
    """`no_match` and `match` are the lower and the upper end of the inconclusive band."""
    if log10_lr >= match:
        return "match"
    return "no_match" if log10_lr <= no_match else "inconclusive"


def strength_of(log10_lr: float) -> str:
    """The words before "support" on the verbal scale, for whichever side the ratio favours."""
    return next((words for ratio, words in SCALE.items() if 10 ** abs(log10_lr) >= ratio), "no")
