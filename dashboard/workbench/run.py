"""A run over a corpus, done a little at a time so that it holds up nobody else."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from paraph import InputError
from paraph.evaluation.corpus import Corpus, corpus_of
from paraph.evaluation.curves import Curve, Histograms, curves, histograms
from paraph.evaluation.protocol import Check, check_plan, omissions, outcomes, trials_for
from paraph.evaluation.summary import Summary, by_signer, summarise
from paraph.modules import Modules
from paraph.samples import demo_set
from paraph.service.refusal import Refusal

# By judgement: what a shared server can spare. `paraph evaluate` has no such limits.
MOST_CHECKS = 2000
MOST_REFERENCES = 12  # a signer's are all read within one turn
MOST_SECONDS = 900  # at work, not in the queue; a count does not bound the time, since a file may have many pages
SLICE = 1  # seconds after which no further check is begun in the same turn

ELSEWHERE = "Use fewer signers, or the command paraph evaluate."


@dataclass(frozen=True, eq=False)
class Measured:
    summary: Summary
    signers: dict[str, Summary]
    histograms: Histograms
    curves: dict[str, Curve]
    omissions: list[str]


class Run:
    """It keeps its place, so a click or a change of page only pauses it. Raises InputError for a plan past a limit."""

    def __init__(self, corpus: Corpus, references: int, modules: Modules) -> None:
        check_plan(corpus, references, modules)
        trials = trials_for(corpus, counts=[references])
        self._ends = set(accumulate(trial.size for trial in trials))  # checks made when each signer is done
        self.size = max(self._ends)
        if self.size > MOST_CHECKS:
            raise InputError(f"This would take {self.size:,} checks, and the limit is {MOST_CHECKS:,}. {ELSEWHERE}")
        self.checks: list[Check] = []
        self.refused = 0
        self._corpus, self._references = corpus, references
        self.outcome: Measured | Refusal | None = None  # None until it has ended
        self._seconds = 0.0
        self._left: Iterator[tuple[Check, bool]] = (
            (check, result is None) for trial in trials for check, result in outcomes(trial, modules)
        )

    def advance(self) -> None:
        """One turn's work: a SLICE, or less if the signer is done."""
        start = time.monotonic()
        for check, refused in self._left:
            self.checks.append(check)
            self.refused += refused
            if len(self.checks) in self._ends or time.monotonic() - start >= SLICE:
                break
        else:
            self._end()
        self._seconds += time.monotonic() - start
        if len(self.checks) < self.size and self._seconds > MOST_SECONDS:
            self.outcome = Refusal(f"The run was stopped at the limit of {MOST_SECONDS // 60} minutes. {ELSEWHERE}")
            self._left = iter(())

    def _end(self) -> None:
        checks = self.checks
        if len(checks) < self.size:  # figures from a part would pass for those of the whole
            self.outcome = Refusal("The run broke off. Start it again.")
        elif self.refused == self.size:
            self.outcome = Refusal("No check could be made: the files are unusable, or too few references remain.")
        else:
            left_out = omissions(self._corpus, self._references, checks)
            self.outcome = Measured(summarise(checks), by_signer(checks), histograms(checks), curves(checks), left_out)


def demo_corpus(names: Sequence[str]) -> Corpus:
    files: dict[str, bytes] = {}
    for demo in map(demo_set, names):
        for label, samples in (("genuine", (*demo.references, *demo.genuine)), ("forged", demo.imitations)):
            files |= {f"{demo.name}/{label}/{sample.name}": sample.data for sample in samples}
    return corpus_of(files)
