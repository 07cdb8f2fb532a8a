"""The feature table as text."""

from dataclasses import dataclass
from functools import lru_cache

from ..check.result import Result
from ..classification.error_model import property_error
from ..classification.properties import PropertyTest
from . import numbers

WITHIN, OUTSIDE, MISSING, UNTESTED = "✓ within", "✗ outside", "✗ missing", "not tested"
COUNTS = frozenset(range(1000))  # a row of nothing but these is printed without decimals


@dataclass(frozen=True)
class Row:
    """One `PropertyTest`, ready to print."""

    feature: str
    property: str  # with its unit
    references: tuple[str, ...]
    mean: str
    spread: str
    interval: str
    value: str
    deviation: str
    outcome: str


def feature_rows(result: Result) -> tuple[Row, ...]:
    """In the order of `result.features`."""
    starred = result.modules.classifier.reads == "decisive rows"
    return tuple(_row(test, starred=starred and test.decisive) for test in result.features)


def expected_failures(result: Result) -> float:
    """How many tests a genuine signature with every feature fails on average, if its properties vary normally."""
    tested = (test for test in result.features if test.interval)
    return sum(_false_alarm(test.q, sum(value is not None for value in test.references)) for test in tested)


@lru_cache(maxsize=1024)
def _false_alarm(q: float, n: int) -> float:
    return property_error(q, n).frr


def feature_title(name: str) -> str:
    """A matched feature's name as a heading."""
    return "Whole signature" if name == "signature" else name[:1].upper() + name[1:]


def _row(test: PropertyTest, *, starred: bool) -> Row:
    def measure(value: float | None) -> str:
        return numbers.measure(value, test.unit)

    def found(value: float | None) -> str:
        return f"{value:.0f}" if value is not None and counted else measure(value)

    counted = not test.unit and all(each is None or each in COUNTS for each in (*test.references, test.value))
    return Row(
        feature=feature_title(test.feature),
        property=test.property + (f" ({test.unit})" if test.unit else "") + (" *" if starred else ""),
        references=tuple(map(found, test.references)),
        mean=measure(test.mean),
        spread=measure(test.spread),
        interval=" to ".join(map(measure, test.interval)) if test.interval else numbers.ABSENT,
        value=found(test.value),
        deviation=numbers.ABSENT if test.deviation is None else numbers.signed(test.deviation, 1),
        outcome=_outcome(test),
    )


def _outcome(test: PropertyTest) -> str:
    if test.value is None:
        return MISSING
    if test.passed is None:
        return UNTESTED
    return WITHIN if test.passed else OUTSIDE
