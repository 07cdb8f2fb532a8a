"""Where the marks of the evidence charts go, from 0 at the left edge to 1 at the right. The views only draw them."""

import math
from dataclasses import dataclass

from ..check.result import Result
from . import numbers, palette, wording
from .validation import Validation

BAR = 0.2  # log10 ratio that one bar of a histogram covers
LEAST_REACH = 3  # log10 ratio at the ends of the scale; judgement: one scale for most results makes them comparable
ROOM = 1.6  # times the band's ends that the scale reaches at least, so that the outer zones can hold their labels


@dataclass(frozen=True)
class Span:
    """A coloured stretch of a chart."""

    start: float
    end: float
    colour: str
    label: str


@dataclass(frozen=True)
class Scale:
    """The likelihood ratio on a logarithmic scale."""

    zones: tuple[Span, ...]  # one for each verdict
    ticks: tuple[tuple[float, str], ...]
    marker: float


@dataclass(frozen=True)
class Spread:
    """A histogram of equal bars from edge to edge."""

    label: str
    colour: str
    shares: tuple[float, ...]  # add up to 1


def ratio_scale(result: Result) -> Scale:
    """Even odds lie in the middle, and the signer's side is on the right."""
    reach = _reach(result)
    edges = [_place(value, reach) for value in (-reach, *result.band, reach)]
    zones = tuple(
        Span(edges[index], edges[index + 1], palette.VERDICTS[verdict], wording.LABELS[verdict])
        for index, verdict in enumerate(("no_match", "inconclusive", "match"))
    )
    powers = [power for power in range(1 - reach, reach) if power % math.ceil(reach / LEAST_REACH) == 0]
    ticks = tuple((_place(power, reach), numbers.ratio(power)) for power in powers)
    return Scale(zones, ticks, _place(result.log10_lr, reach))


def ratio_spreads(result: Result, tested: Validation) -> tuple[Spread, Spread]:
    """The ratios of genuine signatures and of imitations in testing, on the axis of `ratio_scale`."""
    reach = _reach(result)
    edges = [-1e3, *(step * BAR for step in range(1 - round(reach / BAR), round(reach / BAR))), 1e3]
    return (
        Spread("Genuine signatures", palette.VERDICTS["match"], tested.genuine.histogram(edges)),
        Spread("Imitations", palette.VERDICTS["no_match"], tested.imitations.histogram(edges)),
    )


def evidence_bars(result: Result) -> tuple[Span, ...]:
    """A bar from the middle for each part of `result.evidence`, labelled with its figure."""
    reach = max([1.0, *(abs(part.log10_lr) for part in result.evidence)])
    return tuple(
        Span(
            start=_place(min(part.log10_lr, 0), reach),
            end=_place(max(part.log10_lr, 0), reach),
            colour=palette.VERDICTS["match" if part.log10_lr > 0 else "no_match"],
            label=numbers.signed(part.log10_lr),
        )
        for part in result.evidence
    )


def _reach(result: Result) -> int:
    shown = (result.log10_lr, *(ROOM * end for end in result.band))
    return max(LEAST_REACH, *(math.floor(abs(value)) + 1 for value in shown))


def _place(value: float, reach: float) -> float:
    return (1 + value / reach) / 2
