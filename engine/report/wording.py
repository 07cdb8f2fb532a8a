"""A result in plain words, the same on the page, in the PDF and on the command line."""

from dataclasses import replace

from ..check.result import Result
from ..classification.decision import Evidence
from ..strokes.fusion import ALLOWANCE
from . import numbers
from .remedies import remedies
from .rows import expected_failures
from .statuses import WITHHELD
from .validation import validation_for

LABELS = {"match": "Match", "no_match": "No match", "inconclusive": "Inconclusive"}
ICONS = {"match": "✓", "no_match": "≠", "inconclusive": "?"}

FOR_SIGNER, FOR_IMITATOR = "Points to the signer", "Points to an imitator"
CLOSE, FAR = "Like the references", "Departs from them"

DEPARTURES = (
    "Blue strokes are as close to the references as those are to each other. Genuine signatures, too, depart in places."
)
OVERLAID = "It is moved, turned and scaled to fit, never bent. No two real signings coincide."
EDITED = "This result was edited by an analyst"
CANDIDATE = "Pictures and figures show only the signature most like the references, and say nothing about the others."
DETAILS = (
    "The places where the questioned signature differs most, beside the same places on the references most like it. "
    "Every signature has such places, a genuine one too. They are paired automatically, and can be paired wrongly."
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
_AFTER = {
    "match": (
        "A real signature can be copied and pasted onto another document, so a match does not show that the person "
        "signed this one. If that is in doubt, ask for the original.",
        "Make sure that the references are truly the signer's, and did not come from whoever supplied this document.",
    ),
    "no_match": (
        "This does not show that anyone did wrong. Age, illness, haste, an awkward position or a signing pad can "
        "change a person's signature.",
        "Check that the references are from a similar time and use the same form of the name, and that the picture "
        "shows the whole signature and nothing else.",
        "Keep the original, and ask a forensic document examiner before acting on this result.",
    ),
}
_UNLIKE = "It is so unlike the references that it may be another signature altogether. Check that the files are right."
_AMOUNTS = {1: "much", 0.3: "somewhat", 0.05: "slightly"}  # from this log10 ratio up; judgement


def label(result: Result) -> str:
    """The verdict in a word or two, or why there is none."""
    return LABELS[result.verdict] if result.status == "judged" else WITHHELD[result.status].label


def headline(result: Result) -> str:
    """The verdict as one plain sentence."""
    return (
        _HEADLINES[result.verdict] if result.status == "judged" else "No verdict is given on the questioned signature."
    )


def reasons(result: Result) -> tuple[str, ...]:
    """The three parts of the evidence that weigh most, whichever way they point. None for a withheld verdict."""
    heaviest = sorted(result.evidence, key=lambda part: -abs(part.log10_lr))[:3]
    # A method whose ratio is capped at 1, such as `random`, has parts that mean nothing.
    void = result.log10_lr == 0 != result.score
    return tuple(_reason(replace(part, log10_lr=0) if void else part) for part in heaviest)


def _reason(part: Evidence) -> str:
    amount = next((word for least, word in _AMOUNTS.items() if abs(part.log10_lr) >= least), None)
    favoured, other = ("the signer", "an imitator") if part.log10_lr > 0 else ("an imitator", "the signer")
    if not amount:
        finding = "points to neither side"
    elif part.name == ALLOWANCE[0]:
        finding = f"the circumstances, not the writing, move the result towards {favoured}"
    else:
        finding = f"{amount} more like {favoured} than like {other}"
    return f"{part.name}: {finding}. {part.meaning}"


def track_record(result: Result) -> str:
    """How often this verdict was given, and wrongly, in testing. Empty for a withheld verdict."""
    if result.status != "judged":
        return ""
    if not (tested := validation_for(result)):
        return (
            "No error rate is given: the measured ones hold only for the default method, with its default modules and "
            "without edits."
        )
    genuine, imitations = (numbers.share(each.shares[result.verdict]) for each in (tested.genuine, tested.imitations))
    start = f"In tests with {numbers.count(tested.references, 'reference')}, this verdict was given"
    if tested.wrong is None:
        return f"{start} to {genuine} of genuine signatures and to {imitations} of practised imitations."
    groups = [f"{genuine} of genuine signatures", f"{imitations} of practised imitations"]
    right, wrong = groups if result.verdict == "match" else groups[::-1]
    record = f"{start} rightly to {right}, and wrongly to {wrong}."
    if not tested.wrong:
        return f"{record} The tests are too few to show that it is never wrong."
    return (
        f"{record} If both were equally common, about {numbers.one_in(tested.wrong)} such verdicts would be wrong, "
        "and more of the close calls."
    )


def standing(result: Result) -> str:
    """Where the ratio falls among those of the test signatures. Empty where nothing was measured."""
    if not (tested := validation_for(result)):
        return ""
    genuine, imitations = (numbers.share(tested.as_far(each)) for each in (tested.genuine, tested.imitations))
    side = "the signer" if result.log10_lr >= 0 else "an imitator"
    if tested.reached != result.log10_lr:
        return (
            f"The tests with {numbers.count(tested.references, 'reference')} went no further towards {side} than "
            f"{numbers.ratio(tested.reached)}, which {genuine} of genuine signatures and {imitations} of imitations "
            "reached."
        )
    return (
        f"In testing, {genuine} of genuine signatures and {imitations} of imitations pointed at least this far towards "
        f"{side}."
    )


def next_steps(result: Result) -> tuple[str, ...]:
    """What the verdict does not show, and what to do next, most important first."""
    if result.status != "judged":
        return WITHHELD[result.status].next_steps
    if result.verdict == "no_match" and result.unlikeness >= 1:
        caution, *rest = _AFTER["no_match"]
        return (caution, _UNLIKE, *rest)
    if result.verdict != "inconclusive":
        return _AFTER[result.verdict]
    first, *rest = remedies(result)
    return (f"What would settle it: {first[0].lower()}{first[1:]}", *rest)


def support(result: Result) -> str:
    """The strength of the evidence and its direction."""
    if result.status != "judged":
        return f"The evidence was not weighed, because {WITHHELD[result.status].cause}."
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
    method = result.modules.classifier.title or result.method
    return f"Based on {numbers.count(len(result.references), 'reference')}; method: {method}."


def departures_caption(result: Result) -> str:
    """What `pictures.departure_map` shows."""
    if len(result.references) > 1:
        return DEPARTURES
    return DEPARTURES.replace("the references as those are to each other", "the reference as a typical signer's are")


def overlay_caption(result: Result) -> str:
    """What `pictures.overlay` shows."""
    return (
        f"The questioned signature (orange) on reference {result.departures.nearest[0] + 1} (light blue), the one most "
        f"like it; dark where both have ink. {OVERLAID}"
    )


def tests_summary(result: Result) -> str:
    """How many property tests passed, and how that bears on the verdict."""
    outcomes = [row.passed for row in result.features if row.passed is not None]
    if not outcomes:
        return disagreement(result)
    return f"{sum(outcomes)} of {len(outcomes)} properties lie within the signer's own interval. {disagreement(result)}"


def disagreement(result: Result) -> str:
    """Why the property tests and the verdict can seem to disagree, and how many failures are to be expected."""
    tested = [row for row in result.features if row.passed is not None]
    if not tested:
        return "One reference cannot show how much the signer varies, so the properties are measured but not tested."
    failed, missing = sum(not row.passed for row in tested), sum(row.value is None for row in tested)
    here = f"Here {failed} failed" + (f", {missing} of them because a feature was not found." if missing else ".")
    if result.status != "judged":
        role = "No verdict is drawn from these tests."
    elif result.modules.classifier.reads == "decisive rows":
        role = "The verdict counts only the properties marked *."
    else:
        role = "The verdict comes from the parts of the evidence, not from this count, so the two can seem to disagree."
    return (
        "Some failed tests are normal for a genuine signature: nobody signs the same way twice, and the intervals are "
        f"narrow so as to catch imitations. By chance alone it would fail about {expected_failures(result):.0f} of "
        f"these {len(tested)}, often many more or fewer, and one loop left open fails all of its tests at once. "
        f"{here} {role}"
    )
