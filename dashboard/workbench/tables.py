"""The workbench's tables as HTML, with every text escaped. A data frame would offer a CSV that guards no cell."""

from collections.abc import Iterable, Mapping
from html import escape

from paraph import Result
from paraph.evaluation.summary import Rates, Summary
from paraph.report import numbers, palette, rows, wording

from .bench import Bench
from .figures import KINDS

FIGURES = ("value", "interval", "mean", "spread", "deviation")
RATES = {"eer": "Equal error", "far": "Accepted (FAR)", "frr": "Genuine refused (FRR)", "aer": "Average (AER)"}


def pairings(bench: Bench) -> str:
    """For each matched feature, its number among those of its kind on each signature."""
    references = range(len(bench.result.references))
    found = [{each["matched"]: each["index"] + 1 for each in bench.found_on(index)} for index in (None, *references)]
    lines = (
        (rows.feature_title(each.name), [_cell(str(own.get(each.name, "missing"))) for own in found])
        for each in bench.result.matched
    )
    return _table("pairings", ["Feature", "Questioned", *(f"Reference {index + 1}" for index in references)], lines)


def statistics(result: Result, first: Result, feature: str) -> str:
    """One feature's rows, beside what they were in `first`."""
    title = rows.feature_title(feature)
    before = {row.property.removesuffix(" *"): row for row in rows.feature_rows(first) if row.feature == title}
    lines = []
    for row in (row for row in rows.feature_rows(result) if row.feature == title):
        old = before.get(row.property.removesuffix(" *"), row)
        outcome = _cell(row.outcome, old.outcome, tone=palette.OUTCOMES[row.outcome])
        figures = (_cell(getattr(row, name), getattr(old, name)) for name in FIGURES)
        lines.append((row.property, [outcome, *figures, *map(_cell, row.references, old.references)]))
    references = (f"Ref. {number}" for number in range(1, len(result.references) + 1))
    return _table("statistics", ["Property", "Outcome", *map(str.capitalize, FIGURES), *references], lines)


def rates(summary: Summary) -> str:
    lines = (
        (KINDS[kind].name, [*_rates(own), _cell(f"{own.cllr:.2f}")])
        for kind, own in (("skilled", summary.skilled), ("other", summary.other))
        if own
    )
    return _table("rates", ["Genuine against", *RATES.values(), "Cllr"], lines)


def verdicts(summary: Summary) -> str:
    lines = (
        (
            KINDS[kind].name,
            [_cell(str(summary.checks[kind])), *(_cell(numbers.percent(own[v])) for v in wording.LABELS)],
        )
        for kind, own in summary.verdicts.items()
    )
    return _table("verdicts", ["Questioned", "Checks", *wording.LABELS.values()], lines)


def signers(summaries: Mapping[str, Summary], kind: str) -> str:
    """Against one kind of impostor, the worst first."""
    own: dict[str, Rates | None] = {name: getattr(summary, kind) for name, summary in summaries.items()}
    ranked = sorted(own.items(), key=lambda each: -each[1].aer if each[1] else 1)
    return _table("signers", ["Signer", *RATES.values()], ((name, _rates(found)) for name, found in ranked))


def _rates(found: Rates | None) -> list[str]:
    if not found:
        return [_cell(numbers.ABSENT)] * len(RATES)
    shares = (getattr(found, name) for name in RATES)
    return [f'<td style="--share: {share:.0%}">{numbers.percent(share)}</td>' for share in shares]


def _cell(text: str, old: str | None = None, *, tone: str = "") -> str:
    shown = f'<span class="p-toned" style="--tone: {tone}">{escape(text)}</span>' if tone else escape(text)
    return (
        f"<td>{shown}</td>" if old in (None, text) else f'<td class="p-changed"><s>{escape(old or "")}</s>{shown}</td>'
    )


def _table(kind: str, headings: Iterable[str], lines: Iterable[tuple[str, Iterable[str]]]) -> str:
    """Each line is a text and its cells. The table scrolls by itself, so the keyboard must be able to reach it."""
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join(f'<tr><th scope="row">{escape(name)}</th>{"".join(cells)}</tr>' for name, cells in lines)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="p-table p-{kind}" tabindex="0">{table}</div>'
