"""The feature table of one check. The default method does not read it, so it is made only when it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..matching.common import MatchedFeature
from ..model import Model
from .properties import PropertyTest, property_tests


@dataclass(frozen=True, eq=False)
class FeatureTable:
    match: Callable[[], tuple[MatchedFeature, ...]]
    model: Model

    @cached_property
    def matched(self) -> tuple[MatchedFeature, ...]:
        return self.match()

    @cached_property
    def rows(self) -> tuple[PropertyTest, ...]:
        return property_tests(self.matched, self.model)
