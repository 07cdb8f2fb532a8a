"""Every classifier on the same draws, from one pass through the chain."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..classification.methods import DEFAULT, METHODS
from .protocol import Check, outcomes
from .study import Study
from .summary import summarise
from .table import PERCENT, Table

Checks = dict[str, list[Check]]  # by method


def measure_classifiers(study: Study) -> Checks:
    """Where the references show several styles, all judge in the one that the default method chose."""
    checks = defaultdict(list)
    for check, result in outcomes(study.trial, replace(study.modules, method=DEFAULT)):
        study.refusals += filter(None, (*check.skipped, check.refusal))
        found = result.findings if result and result.status == "judged" else None  # or no method has a verdict
        for name, method in METHODS.items():
            checks[name].append(check.judged(method.decide(found)) if found else check)
    return checks


def tabulate_classifiers(signers: Sequence[Checks]) -> list[Table]:
    rows = []
    for name in METHODS:
        summary = summarise([check for checks in signers for check in checks[name]])
        if rates := summary.skilled:
            genuine, forged = summary.verdicts["genuine"], summary.verdicts["skilled"]
            undecided = (genuine["inconclusive"] + forged["inconclusive"]) / 2
            rows.append((name, rates.eer, rates.aer, forged["match"], genuine["no_match"], undecided, rates.cllr))
    shares = ("EER", "AER", "Forgeries match", "Genuine no_match", "Inconclusive")
    columns = {"Method": "", **dict.fromkeys(shares, PERCENT), "Cllr": ".2f"}
    return [Table("The classifiers against skilled forgeries", columns, rows)]
