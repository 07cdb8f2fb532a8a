"""Each property of each common feature, tested against the signer's own interval (thesis 3.7)."""

from dataclasses import dataclass

from ..features.feature import Feature


@dataclass(frozen=True)
class PropertyTest:
    """One row of the feature table. None stands for what could not be measured."""

    feature: str  # such as "signature", "baseline 1" or "loop 2"
    property: str  # such as "aspect ratio"
    unit: str  # "degrees", "radii", "square radii", or "" for a ratio or a count
    references: tuple[float | None, ...]  # in the order of the references; None where one lacks the feature
    mean: float
    spread: float | None  # sample standard deviation; None with one reference
    interval: tuple[float, float] | None  # accepted values; None with one reference
    value: float | None  # None where the questioned signature lacks the feature
    deviation: float | None  # (value − mean) / spread
    passed: bool | None  # False for a missing feature; None with one reference
    decisive: bool  # whether the `statistical` method counts this row


@dataclass(frozen=True)
class MatchedFeature:
    """One common feature, as found on each reference and on the questioned signature."""

    name: str  # as in PropertyTest.feature
    references: tuple[Feature | None, ...]
    questioned: Feature | None
