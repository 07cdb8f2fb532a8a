"""The verdict on one candidate, in the style of references that suits it best."""

from ..modules import Modules
from ..strokes.departures import departures
from . import notes
from .candidates import Candidate, InStyle
from .result import Result, fields_of


def judge(candidate: Candidate, modules: Modules) -> Result:
    """Withheld for a copy of a reference, and for a likeness only to references that may be another person's."""
    results = {style: _weighed(style, modules) for style in candidate.styles}
    for style, result in results.items():
        if reference := style.copy_of:
            return result.withheld("copy", notes.copy(style.signature.name, reference.name), copy_of=reference.name)
    style, best = max(results.items(), key=lambda pair: pair[1].score)
    if style.enrolled.confirmed or best.verdict == "no_match":
        return best
    main = next((result for style, result in results.items() if style.enrolled.confirmed), None)
    if main and main.verdict == "match":
        return main
    if best.verdict == "match" or (main and best.unlikeness < 1 <= main.unlikeness):
        return best.withheld("unconfirmed_style", notes.unconfirmed(best.questioned, best.references))
    return best


def _weighed(style: InStyle, modules: Modules) -> Result:
    found = style.findings
    return Result(
        **fields_of(modules.classifier.decide(found)),
        questioned=style.signature,
        references=style.enrolled.references,
        departures=departures(found),
        unlikeness=found.unlikeness,
        modules=modules,
        findings=found,
    )
