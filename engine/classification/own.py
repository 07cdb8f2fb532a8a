"""What a user's classifier returns, as a Decision that the JSON and the report can show."""

import math
from numbers import Real
from typing import get_args

from ..errors import InputError
from .decision import Decision, Evidence, Verdict, decision_from

OWN_LIMITS = (-1.0, 1.0)  # log10 ratios, band and cap of a bare score; judgement: where "moderate" support begins
LARGEST = 10  # log10 ratio; judgement: more than there are people
MEANING = "The score of a classifier that is not part of Paraph."


def own_decision(outcome: object, *, name: str) -> Decision:
    """From a Decision or a log10 ratio. Raises InputError for anything else."""
    if isinstance(outcome, Decision):
        return _plain(outcome, name)
    evidence = [Evidence(name, MEANING, _number(outcome, name))]
    note = f"The method {name} is not part of Paraph, which has not measured how often it errs."
    return decision_from(evidence, band=OWN_LIMITS, cap=OWN_LIMITS, notes=[note])


def _plain(decision: Decision, name: str) -> Decision:
    score, log10_lr, low, high = (_number(each, name) for each in (decision.score, decision.log10_lr, *decision.band))
    if decision.verdict not in get_args(Verdict) or max(abs(log10_lr), abs(low), abs(high)) > LARGEST:
        raise InputError(
            f"The method {name} decided {decision.verdict!r} at a log10 ratio of {log10_lr:g}. "
            f"Decide one of {', '.join(get_args(Verdict))}, and keep the ratio and its band within ±{LARGEST}."
        )
    evidence = tuple(Evidence(each.name, each.meaning, _number(each.log10_lr, name)) for each in decision.evidence)
    whole = (Evidence(name, MEANING, score),)
    return Decision(decision.verdict, score, log10_lr, (low, high), evidence or whole, tuple(decision.notes))


def _number(value: object, name: str) -> float:
    if isinstance(value, bool) or not (isinstance(value, Real) and math.isfinite(value)):
        raise InputError(f"The method {name} returned {value!r}. Return a finite log10 ratio, or a Decision of such.")
    return float(value)
