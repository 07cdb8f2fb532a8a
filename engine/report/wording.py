"""A result in plain words, the same on the page, in the PDF and on the command line. Imports nothing heavy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import numbers

if TYPE_CHECKING:
    from ..result import Result

LABELS = {"match": "Match", "no_match": "No match", "inconclusive": "Inconclusive"}
ICONS = {"match": "✓", "no_match": "≠", "inconclusive": "?"}
METHODS = {"strokes": "stroke comparison", "statistical": "statistical tests of ten properties"}

FOR_SIGNER, FOR_IMITATOR = "Points to the signer", "Points to an imitator"
CLOSE, FAR = "Like the references", "Departs from them"

DEPARTURES = (
    "Blue strokes are as close to the references as those are to each other. Genuine signatures, too, depart in places."
)
OVERLAYS = (
    "A feature is a part that most of the references share: the signature as a whole (the grey frame), a baseline on "
    "which strokes rest (B), or a loop (L)."
)
COLUMNS = (
    "Mean and spread (the standard deviation) are those of the references. A value passes when it lies within the "
    "interval. Deviation is its distance from the mean, in spreads. Lengths are in radii, the typical distance of the "
    "ink from its centre, so the size of a picture does not matter."
)
LIMITS = (
    "The references are taken on trust. If one is not the signer's own, the verdict does not hold.",
    "Only pictures were compared. The paper, the ink and the rest of the document were not examined.",
    "The ratio is not the probability that the signature is genuine, and does not allow for "
    "a signer who disguises their hand.",
    "Any verdict can be wrong. Where much depends on it, ask a forensic document examiner.",
)

_HEADLINES = {
    "match": "The questioned signature matches the references.",
    "no_match": "The questioned signature does not match the references.",
    "inconclusive": "The evidence does not settle whether the questioned signature matches the references.",
}
_ADVICE = {
    "match": (
        "A real signature can be copied and pasted onto another document, so a match does not show that the person "
        "signed this one. If that is in doubt, ask for the original."
    ),
    "no_match": (
        "This does not show that anyone did wrong. Age, illness, haste, an awkward position or a signing pad can "
        "change a person's signature. Check that the references are from a similar time and use the same form of the "
        "name, and ask a forensic document examiner before acting on it."
    ),
    "inconclusive": (
        "What would settle it: more references, signed at about the same time and in the same form as the questioned "
        "signature; sharp scans of the originals, in colour or grey; or a forensic document examiner with the "
        "original in hand."
    ),
    "copy": (
        "What would settle it: if the same signature was given twice by mistake, take it out of the references and "
        "check again. If not, ask for the original document and show it to a forensic document examiner."
    ),
    "choice": (
        "What would settle it: choose the signature that is in doubt, or check each in turn. Until then, the pictures "
        "and figures show only the one most like the references, and say nothing about the others."
    ),
}


def withheld(result: Result) -> bool:
    """Whether the writing was not weighed at all. Its ratio of 1 is then no finding, and is not to be shown as one."""
    return not result.evidence


def awaits_choice(result: Result) -> bool:
    """Whether the verdict is withheld until one of several signatures is chosen."""
    return withheld(result) and result.copy_of is None


def headline(result: Result) -> str:
    """The verdict as one plain sentence."""
    return "No verdict is given on the questioned signature." if withheld(result) else _HEADLINES[result.verdict]


def advice(result: Result) -> str:
    """What the verdict does not show, and what to do next."""
    if awaits_choice(result):
        return _ADVICE["choice"]
    return _ADVICE[result.verdict if result.copy_of is None else "copy"]


def support(result: Result) -> str:
    """The strength of the evidence and its direction."""
    if withheld(result):
        cause = "several signatures could be meant" if awaits_choice(result) else "it is a copy of a reference"
        return f"The evidence was not weighed, because {cause}."
    if result.strength == "no":
        return "The evidence gives no support to either side."
    favoured, other = ("the signer", "an imitator") if result.log10_lr > 0 else ("someone else", "the signer")
    sentence = (
        f"The evidence gives {result.strength} support to the view that {favoured} wrote it, rather than {other}."
    )
    return f"{sentence} That is too little for a verdict." if result.verdict == "inconclusive" else sentence


def likelihood(result: Result) -> str:
    """What the likelihood ratio means, as one sentence."""
    times = numbers.times(result.log10_lr)
    factor = "" if times == "1" else f"{times} times "
    favoured, other = ("the signer", "an imitator") if result.log10_lr >= 0 else ("an imitator", "the signer")
    return f"What was found is about {factor}as likely from {favoured} as from {other}."


def parts(result: Result) -> str:
    """How to read the parts of the evidence, and why the ratio is not their sum where it is not."""
    how = (
        "The parts are base-10 logarithms, so they add up: +1 multiplies the support for the signer by ten, and −1 "
        "divides it by ten."
    )
    total, reported = numbers.signed(result.score), numbers.signed(result.log10_lr)
    if total == reported:
        return how
    return f"{how} Their sum of {total} is reported as {reported}, because testing supports no stronger claim."


def basis(result: Result) -> str:
    """The number of references and the method, as one sentence."""
    method = METHODS.get(result.method, result.method)
    return f"Based on {numbers.count(len(result.references), 'reference')}; method: {method}."


def tests_summary(result: Result) -> str:
    """How many property tests passed, and how that bears on the verdict."""
    outcomes = [row.passed for row in result.features if row.passed is not None]
    if not outcomes:
        return "One reference cannot show how much the signer varies, so the properties are measured but not tested."
    if withheld(result):
        role = "No verdict is drawn from these tests."
    elif result.method == "statistical":
        role = "The verdict counts only the properties marked *."
    else:
        role = "The verdict comes from the parts of the evidence, not from this count, so the two can seem to disagree."
    return (
        f"{sum(outcomes)} of {len(outcomes)} properties lie within the signer's own interval. Some failed tests are "
        "normal for a genuine signature: nobody signs the same way twice, the intervals are narrow so as to catch "
        f"imitations, and one loop left open fails all of its tests at once. {role}"
    )
