"""The thesis's classifier: ten tests, taken as independent and combined by equation 3.32."""

from collections.abc import Sequence

from ..matching.common import kind_of
from .decision import Decision, Evidence, decision_from
from .error_model import outcome_log10_lr
from .properties import DECISIVE, PropertyTest

# Both are log10 ratios, chosen from skilled forgeries of five corpora, without the held-out signers.
BAND = (-1.2, 1.0)  # inconclusive in between; about 2% of genuine signatures lie below, and 1% of forgeries above
CAP = 1.2  # 16 to 1; with five or ten references, scores beyond it were right 11 to 17 times for each time wrong

TITLE = "statistical tests of ten properties"
PARTS = {
    "signature": ("Overall shape", "How wide the signature is for its height, and how it tilts."),
    "baseline": ("Baselines", "The slope and the length of the lines on which its main parts rest."),
    "loop": ("Loops", "The size and the lean of its main loops."),
}


def decide(rows: Sequence[PropertyTest]) -> Decision:
    """The verdict from the decisive rows. The score is log10 of the odds of equation 3.32, genuine over forged."""
    tested = [row for row in rows if row.decisive and row.passed is not None]
    evidence = tuple(
        Evidence(name, meaning, sum(map(_log10_lr, part)))
        for kind, (name, meaning) in PARTS.items()
        if (part := [row for row in tested if kind_of(row.feature) == kind])
    )
    return decision_from(evidence, band=BAND, cap=(-CAP, CAP), notes=_notes(len(tested)))


def _log10_lr(row: PropertyTest) -> float:
    n = sum(value is not None for value in row.references)
    factor = outcome_log10_lr(row.q, n, passed=bool(row.passed))
    # A missing feature fails all its tests at once. That is one observation, so they share one failure's weight.
    return factor / len(DECISIVE[row.feature]) if row.value is None else factor


def _notes(tested: int) -> tuple[str, ...]:
    wanted = sum(map(len, DECISIVE.values()))
    if tested == wanted:
        return ()
    return (
        f"The statistical method could test only {tested} of its {wanted} properties, "
        "because the references have too few baselines or loops in common.",
    )
