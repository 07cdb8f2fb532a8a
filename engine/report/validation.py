"""How the default method did in testing, with as many references as a result has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..check.result import Result

STEP = 0.05  # log10 ratios are stored to this; judgement: finer than any chart shows


@dataclass(frozen=True)
class Outcomes:
    """What became of one kind of test signature. Shares run from 0 to 1, and are means over the corpora."""

    signatures: int  # different files; each was checked against several draws of references
    counts: Mapping[str, int]  # checks by verdict, over all corpora; a large corpus has more say here than in `shares`
    shares: Mapping[str, float]  # by verdict
    highest: Mapping[str, float]  # by verdict, the share in the corpus where it was highest
    first_step: int
    spread: Sequence[float]  # the share at each log10 ratio, in STEPs from `first_step` up

    @property
    def checks(self) -> int:
        return sum(self.counts.values())

    @property
    def ends(self) -> tuple[float, float]:
        """The lowest log10 ratio and the highest."""
        low, high = STEP * self._steps()[np.flatnonzero(self.spread)[[0, -1]]]
        return low, high

    def at_most(self, log10_lr: float) -> float:
        """The share whose ratio was this or lower."""
        return float(np.dot(self.spread, self._steps() <= round(log10_lr / STEP)))

    def at_least(self, log10_lr: float) -> float:
        """The share whose ratio was this or higher."""
        return float(np.dot(self.spread, self._steps() >= round(log10_lr / STEP)))

    def histogram(self, edges: Sequence[float]) -> tuple[float, ...]:
        """The share from each of these log10 ratios up to the next."""
        bins = np.rint(np.divide(edges, STEP))
        return tuple(np.histogram(self._steps(), bins, weights=self.spread)[0].tolist())

    def _steps(self) -> NDArray[np.int_]:
        return self.first_step + np.arange(len(self.spread))


@dataclass(frozen=True)
class Validation:
    """Checks of signers who were in no fit, and where one result falls among them."""

    references: int  # in those checks: the largest measured count that the result's reaches
    corpora: int
    signers: int
    genuine: Outcomes
    imitations: Outcomes  # by people who had practised the signature
    verdict: str  # the result's
    log10_lr: float  # the result's

    @property
    def wrong(self) -> float | None:
        """The share of such verdicts that was wrong, had genuine signatures and imitations been equally common.

        None for `inconclusive`, which claims nothing.
        """
        genuine, imitations = self.genuine.shares[self.verdict], self.imitations.shares[self.verdict]
        if self.verdict == "inconclusive" or not genuine + imitations:
            return None
        return (imitations if self.verdict == "match" else genuine) / (genuine + imitations)

    @property
    def reached(self) -> float:
        """The result's log10 ratio, or the furthest in the tests: with fewer references, their cap can be lower."""
        ends = [end for each in (self.genuine, self.imitations) for end in each.ends]
        within = min(ends) - STEP / 2 <= self.log10_lr <= max(ends) + STEP / 2
        return self.log10_lr if within else float(np.clip(self.log10_lr, min(ends), max(ends)))

    def as_far(self, outcomes: Outcomes) -> float:
        """The share of `genuine` or `imitations` whose ratio went at least as far as `reached`, the same way."""
        return outcomes.at_least(self.reached) if self.log10_lr >= 0 else outcomes.at_most(self.reached)


def validation_for(result: Result) -> Validation | None:
    """None where the tests say nothing about this result: another module or model, an edit, a withheld verdict."""
    measured = result.findings.model.rates
    if result.modules.changed or result.edits or result.status != "judged" or not measured:
        return None
    count = max(count for count in measured if count <= len(result.references))
    entry = measured[count]
    return Validation(
        references=count,
        corpora=entry["corpora"],
        signers=entry["signers"],
        genuine=Outcomes(**entry["genuine"]),
        imitations=Outcomes(**entry["imitations"]),
        verdict=result.verdict,
        log10_lr=result.log10_lr,
    )
