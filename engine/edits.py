"""An analyst's changes to the matched features (thesis 6.2). Each gives a new Result, which lists them all.

`feature` is a matched feature's name, such as "loop 2". `reference` is an index into `result.references`; without
it, the edit is to the questioned signature. The default method does not read the feature table, so its verdict stays.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from numbers import Integral, Real

from .check import notes
from .check.result import Result, fields_of
from .classification.table import FeatureTable
from .errors import InputError
from .features.extract import extract_features
from .features.feature import Feature
from .inspection import matched_as, matched_on, signature_on
from .matching.common import MatchedFeature, kind_of
from .preprocessing.signature import Signature

LARGEST = 1e9  # of a corrected value; judgement: far beyond any property, and its square is still a number


def exclude(result: Result, feature: str) -> Result:
    """Without that feature's rows. The others keep their names."""
    _check_name(result, feature)
    if not (kept := [each for each in result.matched if each.name != feature]):
        raise InputError(f"{feature}: is the only feature left, so it cannot be excluded.")
    return _edited(result, kept, f"The feature “{feature}” was excluded.")


def re_pair(result: Result, feature: str, index: int | None, *, reference: int | None = None) -> Result:
    """With the signature's feature of that kind and `index`, as `inspection` lists them, or with none for None.

    A matched feature that had it is left without.
    """
    _check_name(result, feature)
    signature, kind = signature_on(result, reference), kind_of(feature)
    start = f"{_on(signature, reference)}, “{feature}” was"
    if index is None:
        return _edited(result, _placed(result, {feature: None}, reference), f"{start} marked as missing.")
    found = [each for each in extract_features(signature, result.modules.extractors) if each.kind == kind]
    if not (isinstance(index, Integral) and 0 <= index < len(found)):
        raise InputError(f"{signature.name}: has {len(found)} of the kind {kind}, from index 0, and none is {index!r}.")
    changes: dict[str, Feature | None] = {feature: found[index]}
    sentence = f"{start} paired with number {index + 1} of the {len(found)} of its kind found there."
    if (holder := matched_as(found[index], matched_on(result, reference))) and holder != feature:
        changes[holder] = None
        sentence += f" That had been “{holder}”, which is now missing there."
    return _edited(result, _placed(result, changes, reference), sentence)


def correct(result: Result, feature: str, name: str, value: float, *, reference: int | None = None) -> Result:
    """With `value`, in the row's unit, for the property `name`."""
    _check_name(result, feature)
    signature, found = signature_on(result, reference), matched_on(result, reference)[feature]
    if not found:
        raise InputError(f"{signature.name}: lacks {feature}, so there is no value to correct. Pair it first.")
    if name not in found.properties:
        raise InputError(f"{feature}: has no property {name!r}. Use one of: {', '.join(found.properties)}.")
    if not (isinstance(value, Real) and math.isfinite(value) and abs(value) < LARGEST):
        raise InputError(f"{feature}: {value!r} cannot be its {name}. Give a number within ±{LARGEST:g}.")
    corrected = replace(found, properties={**found.properties, name: float(value)})
    change = f"from {found.properties[name]:.4g} to {value:.4g}"
    sentence = f"{_on(signature, reference)}, the {name} of “{feature}” was changed {change}."
    return _edited(result, _placed(result, {feature: corrected}, reference), sentence)


def _check_name(result: Result, feature: str) -> None:
    if feature not in (names := [each.name for each in result.matched]):
        raise InputError(f"There is no matched feature {feature!r}. Use one of: {', '.join(names)}.")


def _on(signature: Signature, reference: int | None) -> str:
    """By its role, because two files may have one name."""
    return "On the questioned signature" if reference is None else f"On reference {reference + 1} ({signature.name})"


def _placed(result: Result, changes: Mapping[str, Feature | None], reference: int | None) -> list[MatchedFeature]:
    def place(matched: MatchedFeature, new: Feature | None) -> MatchedFeature:
        if reference is None:
            return replace(matched, questioned=new)
        references = tuple(new if i == reference else old for i, old in enumerate(matched.references))
        if not any(references):
            raise InputError(f"{matched.name}: would be left on no reference. Exclude it instead.")
        return replace(matched, references=references)

    return [place(each, changes[each.name]) if each.name in changes else each for each in result.matched]


def _edited(result: Result, matched: Sequence[MatchedFeature], sentence: str) -> Result:
    findings = replace(result.findings, table=FeatureTable(partial(tuple, matched), result.findings.model))
    result = replace(result, findings=findings, edits=(*result.edits, sentence))
    if result.status != "judged":
        return result
    decision = result.modules.classifier.decide(findings)
    others = [note for note in result.notes if note.code != "method"]
    warning = [notes.EDITED] if decision.score != result.score and notes.EDITED not in others else []
    return replace(result, **fields_of(decision, before=warning, after=others))
