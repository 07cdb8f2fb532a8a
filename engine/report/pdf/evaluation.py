"""The PDF's figures: the likelihood ratio, its parts, the verbal scale and the measured error rates."""

from itertools import pairwise

from reportlab.platypus import Flowable, KeepTogether

from ...check.result import Result
from ...classification.decision import SCALE, strength_of
from .. import charts, numbers, palette, wording
from ..validation import Outcomes, Validation, validation_for
from .drawings import bar_chart, scale_chart, spread_chart
from .layout import WIDTH, facts, table
from .text import BOLD, HEADING, SMALL, STRONG, text

NOT_WEIGHED = "There is no likelihood ratio, and no error rate applies."
RULED = (
    ("LINEBELOW", (0, 0), (-1, -1), 0.25, palette.RULE),
    ("TEXTCOLOR", (0, 0), (-1, 0), palette.MUTED),
    ("FONTSIZE", (0, 0), (-1, -1), 8),
    ("LEADING", (0, 0), (-1, -1), 10),
)


def evaluation(result: Result) -> list[Flowable]:
    """The ratio, how it becomes a verdict and a phrase, and what it is made of."""
    if result.status != "judged":
        return [text(wording.support(result))]
    low, high = map(numbers.ratio, result.band)
    ratio = f"{numbers.ratio(result.log10_lr)} (log10 {numbers.signed(result.log10_lr)})"
    rule = f"“Match” is given from {high} up, and “No match” from {low} down."
    return [
        facts(
            [
                ("Likelihood ratio", f"{ratio}: the probability of the findings under H1, against that under H2."),
                ("In words", wording.support(result)),
                ("Verdict", f"{wording.LABELS[result.verdict]}. {rule}"),
            ]
        ),
        _parts(result),
        text(wording.parts(result), SMALL),
        KeepTogether(_verbal_scale(result)),
    ]


def _parts(result: Result) -> Flowable:
    rows = [
        [[text(part.name, STRONG), text(part.meaning, SMALL)], bar_chart(bar, 132), "", bar.label]
        for part, bar in zip(result.evidence, charts.evidence_bars(result), strict=True)
    ]
    return table(
        [["", wording.FOR_IMITATOR, wording.FOR_SIGNER, "log10"], *rows, ["Sum", "", "", numbers.signed(result.score)]],
        [WIDTH - 184, 72, 72, 40],
        *(("SPAN", (1, at), (2, at)) for at in range(1, len(rows) + 1)),
        ("TEXTCOLOR", (0, 0), (-1, 0), palette.MUTED),
        ("ALIGN", (1, 0), (1, 0), "RIGHT"),
        ("ALIGN", (-1, 0), (-1, -1), "RIGHT"),
        ("FONT", (0, 1), (-1, -1), BOLD, 9, 11),
        ("LINEBELOW", (0, 0), (-1, -2), 0.25, palette.RULE),
        *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("TOP", "BOTTOM")),
        repeatRows=1,
        spaceAfter=4,
    )


def _verbal_scale(result: Result) -> list[Flowable]:
    starts = sorted(SCALE)
    steps = [strength_of(0), *(SCALE[start] for start in starts)]
    ranges = [f"{low:,.0f} to {high:,.0f}" for low, high in pairwise([1, *starts])] + [f"over {starts[-1]:,.0f}"]
    here = steps.index(result.strength)
    marks = ["▲ this result" * (at == here) for at in range(len(steps))]
    return [
        text("Verbal scale", HEADING),
        text("ENFSI's words for the support, by how many times the findings favour one proposition.", SMALL),
        table(
            [ranges, ["none", *steps[1:]], marks],
            [WIDTH * share for share in (0.115, 0.115, 0.115, 0.16, 0.15, 0.185, 0.16)],
            ("ALIGN", (0, 0), (-1, -1), "CENTER"),
            *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")),
            ("LINEBELOW", (0, 0), (-1, 0), 0.25, palette.RULE),
            ("BACKGROUND", (here, 0), (here, -1), palette.WASH),
            ("FONTNAME", (here, 0), (here, -1), BOLD),
        ),
    ]


def error_rates(result: Result) -> list[Flowable]:
    """How the method did in testing, where that says anything about this result."""
    if not (tested := validation_for(result)):
        return [text(wording.track_record(result) or NOT_WEIGHED)]
    count = len(result.references)
    nearest = "" if tested.references == count else f", the nearest number tested that does not exceed these {count}"
    return [
        text(
            f"The method was tested with {numbers.count(tested.references, 'reference')}{nearest}, on "
            f"{tested.signers} signers from {tested.corpora} research collections of scanned signatures. None of these "
            f"signers was used to fit it."
        ),
        _rates(tested),
        text(
            "A percentage is the mean over the collections, each counting equally, so it differs from what the pooled "
            f"counts give. The checks are not independent: {tested.genuine.signatures:,} genuine signatures and "
            f"{tested.imitations.signatures:,} imitations were each checked against several draws of references. "
            "The tests are Paraph's own, and some rules were adjusted after seeing them, so rates on other material "
            "can be higher. They are not the probability that this verdict is wrong.",
            SMALL,
        ),
        KeepTogether(_spread(result, tested)),
    ]


def _rates(tested: Validation) -> Flowable:
    def row(name: str, outcomes: Outcomes, wrong: str) -> list[str]:
        cells = (
            f"{numbers.share(outcomes.shares[verdict])} ({outcomes.counts[verdict]:,}){', wrong' * (verdict == wrong)}"
            for verdict in verdicts
        )
        return [name, f"{outcomes.checks:,}", *cells, numbers.share(outcomes.highest[wrong])]

    verdicts = ("match", "inconclusive", "no_match")
    return table(
        [
            ["Truth", "Checks", *(wording.LABELS[verdict] for verdict in verdicts), "Wrong, in the worst collection"],
            row("Genuine", tested.genuine, "no_match"),
            row("Imitation", tested.imitations, "match"),
        ],
        [WIDTH - 440, 50, 90, 85, 95, 120],
        *RULED,
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        *(("FONTNAME", cell, cell, BOLD) for cell in ((4, 1), (2, 2))),
        spaceAfter=4,
    )


def _spread(result: Result, tested: Validation) -> list[Flowable]:
    return [
        text("Where this result falls", HEADING),
        text(f"{wording.standing(result)} The tall bars at the ends hold every ratio that reached the cap.", SMALL),
        spread_chart(charts.ratio_spreads(result, tested), charts.ratio_scale(result).marker, WIDTH),
        scale_chart(charts.ratio_scale(result), WIDTH),
    ]
