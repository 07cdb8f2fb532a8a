"""The features that a signer's references have in common, and their counterparts on a questioned signature."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..features.feature import ANYWHERE, Feature
from .consensus import MISSING, Indices, Keys, Matcher, consensus, pair, vote

# Common features that are kept of a kind of which a signature has dozens; judgement: the table stays readable.
MOST = {"stroke": 3, "endpoint": 3, "junction": 3}


@dataclass(frozen=True)
class MatchedFeature:
    """One common feature, as found on each reference and on the questioned signature."""

    name: str  # the kind and a number, such as "loop 2"; the kind alone where a signature has one, such as "tremor"
    references: tuple[Feature | None, ...]
    questioned: Feature | None


@dataclass(frozen=True, eq=False)
class CommonKind:
    """The common features of one kind."""

    kind: str
    keys: tuple[Keys, ...]  # of all of each reference's features, so that the rare ones compete for partners too
    groups: Indices  # (common features, references): indices into `keys`
    members: tuple[tuple[Feature | None, ...], ...]  # what `groups` points at
    alone: bool  # a signature has one at most, so a matcher has nothing to choose between


CommonFeatures = tuple[CommonKind, ...]


def common_features(references: Sequence[tuple[Feature, ...]], matcher: Matcher = pair) -> CommonFeatures:
    """The features found on at least 80% of the references (thesis 5.2.2).

    Within a kind, the one that the references agree on best comes first; ties go by the order given.
    """
    kinds = dict.fromkeys(feature.kind for features in references for feature in features)
    common = (_common_kind(kind, [_of_kind(kind, features) for features in references], matcher) for kind in kinds)
    return tuple(kind for kind in common if kind.members)


def match_questioned(
    common: CommonFeatures, questioned: tuple[Feature, ...], matcher: Matcher = pair
) -> tuple[MatchedFeature, ...]:
    """Every common feature with its counterpart among `questioned`, or with None (thesis 5.2.3)."""
    matched = []
    for kind in common:
        candidates = _of_kind(kind.kind, questioned)
        if kind.alone:
            matched.append(MatchedFeature(kind.kind, kind.members[0], next(iter(candidates), None)))
            continue
        chosen = vote(kind.keys, kind.groups, _keys(candidates, kind.keys[0].shape[1]), matcher)
        for number, (members, index) in enumerate(zip(kind.members, chosen, strict=True), start=1):
            matched.append(MatchedFeature(f"{kind.kind} {number}", members, _at(candidates, index)))
    return tuple(matched)


def kind_of(name: str) -> str:
    """The kind in a matched feature's name."""
    return re.sub(r" \d+$", "", name)


def _common_kind(kind: str, references: list[list[Feature]], matcher: Matcher) -> CommonKind:
    dimensions = next(len(features[0].key) for features in references if features)
    keys = tuple(_keys(features, dimensions) for features in references)
    alone = all([feature.key for feature in features] in ([], [ANYWHERE]) for features in references)
    groups = consensus(keys, pair if alone else matcher)[: MOST.get(kind)]
    return CommonKind(kind, keys, groups, tuple(tuple(map(_at, references, group)) for group in groups), alone)


def _of_kind(kind: str, features: tuple[Feature, ...]) -> list[Feature]:
    return [feature for feature in features if feature.kind == kind]


def _keys(features: list[Feature], dimensions: int) -> Keys:
    if any(len(feature.key) != dimensions for feature in features):
        raise InputError(f"The keys of the kind {features[0].kind!r} differ in length. Give each kind one length.")
    return np.array([feature.key for feature in features], float).reshape(-1, dimensions)


def _at(features: list[Feature], index: int) -> Feature | None:
    return None if index == MISSING else features[index]
