"""All that was found on a signature, matched or not, ready for `json.dumps`."""

from collections import Counter
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from .check.result import Result
from .classification.properties import property_of
from .errors import InputError
from .features.extract import extract_features
from .features.feature import Feature
from .modules import Modules
from .preprocessing.signature import Signature


def signature_data(signature: Signature, modules: Modules | None = None) -> dict[str, Any]:
    """Its features. An outline is a list of x, y in the pixels of `signature.pixels`, which is `width` by `height`."""
    return _data(signature, modules or Modules(), {})


def result_data(result: Result) -> dict[str, Any]:
    """The same for each signature of a check, with what each feature was matched as, and with corrected values."""
    questioned, *references = (
        _data(signature_on(result, reference), result.modules, matched_on(result, reference))
        for reference in (None, *range(len(result.references)))
    )
    modules, edits = result.modules.to_dict(), list(result.edits)
    return {"modules": modules, "edits": edits, "questioned": questioned, "references": references}


def signature_on(result: Result, reference: int | None) -> Signature:
    """The reference with that index in `result.references`, or for None the questioned signature."""
    if reference is None:
        return result.questioned
    if not (isinstance(reference, Integral) and 0 <= reference < len(result.references)):
        raise InputError(f"There is no reference {reference!r}. Give an index from 0 to {len(result.references) - 1}.")
    return result.references[reference]


def matched_on(result: Result, reference: int | None) -> dict[str, Feature | None]:
    """What each matched feature is on one signature."""
    return {each.name: each.questioned if reference is None else each.references[reference] for each in result.matched}


def matched_as(feature: Feature, matched: Mapping[str, Feature | None]) -> str | None:
    """Its name in `matched`. It is known by its place, which correcting a value leaves as it was."""
    alike = ((name, each) for name, each in matched.items() if each and each.kind == feature.kind)
    return next(
        (name for name, each in alike if each.key == feature.key and np.array_equal(each.outline, feature.outline)),
        None,
    )


def _data(signature: Signature, modules: Modules, matched: Mapping[str, Feature | None]) -> dict[str, Any]:
    features, counts = [], Counter[str]()
    for found in extract_features(signature, modules.extractors):
        name = matched_as(found, matched)
        feature = (name and matched[name]) or found
        features.append(
            {
                "kind": feature.kind,
                "index": counts[feature.kind],
                "matched": name,
                "properties": {key: float(value) for key, value in feature.properties.items()},
                "units": {key: property_of(feature, key).unit.name for key in feature.properties},
                "outline": feature.outline.astype(float).round(1).tolist(),
            }
        )
        counts[feature.kind] += 1
    height, width = signature.skeleton.shape
    place = {"name": signature.name, "page": signature.page, "box": list(signature.box), "turn": signature.turn}
    return place | {"width": width, "height": height, "features": features}
