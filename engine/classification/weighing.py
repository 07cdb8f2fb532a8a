"""From the distance of each kind of feature to a calibrated log likelihood ratio, alike for every distance."""

from collections.abc import Sequence

from ..model import SHIPPED, Model
from .decision import Decision, Evidence, decision_from
from .deviations import Deviations, deviations_of
from .distances import DISTANCES
from .properties import PropertyTest

FITTED = "weighing.json"  # written by training/classifiers.py
ANY_KIND = ""  # the entry for a kind that the fit has not seen
HALF_SAY = 3  # features of a kind that get half the say of very many; judgement: they vary together


def decide(method: str, rows: Sequence[PropertyTest], model: Model = SHIPPED) -> Decision:
    """By one of DISTANCES. Each kind of feature is a part of the evidence, so any choice of kinds can be weighed."""
    fit, found = model.table(FITTED)[method], deviations_of(rows)
    references = max((len(row.references) for row in rows), default=0)
    kinds = fit["counts"][str(max((count for count in map(int, fit["counts"]) if count <= references), default=2))]
    unknown = [each.kind for each in found if each.kind not in kinds]
    evidence = []
    for each in found:
        weight, neutral = kinds.get(each.kind, kinds[ANY_KIND])
        if each.kind in unknown:  # nothing shows that they tell writers apart, so no number of them makes a match
            weight /= len(unknown)
        meaning = f"How far the measurements of this kind lie from those of the references: {each.tested.sum()} in all."
        part = weight * say_of(each) * (neutral - DISTANCES[method](each, model))
        evidence.append(Evidence(f"{each.kind.capitalize()} properties", meaning, part))
    note = (
        f"The {method} method was not fitted to {', '.join(unknown)} features, "
        "so together they weigh as much as one typical kind."
    )
    return decision_from(evidence, band=tuple(fit["band"]), cap=tuple(fit["cap"]), notes=[note] if unknown else [])


def say_of(found: Deviations) -> float:
    """From 0 to 1, rising with the number of features."""
    return len(found.tested) / (len(found.tested) + HALF_SAY)
