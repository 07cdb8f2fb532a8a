"""The colours of every view. Colour never carries a meaning alone: a word or a sign goes with it."""

from .rows import MISSING, OUTSIDE, UNTESTED, WITHIN

INK, MUTED, RULE, WASH = "#1c2430", "#5d6878", "#d5dae1", "#f3f5f8"
BLUE, GREEN, AMBER, RED, PURPLE = "#2b5fb4", "#1b7f5c", "#b07408", "#c23b32", "#9a3fb5"

VERDICTS = {"match": GREEN, "no_match": RED, "inconclusive": AMBER}
OUTCOMES = {WITHIN: GREEN, OUTSIDE: RED, MISSING: RED, UNTESTED: MUTED}
FEATURES = {"signature": MUTED, "baseline": BLUE, "loop": PURPLE}
DEPARTURE = ("#2b5fb4", "#7f93b8", "#f0a030", "#e2571e", "#b3121f")  # evenly from degree 0 to degree 1
QUESTIONED, REFERENCE = "#d55e00", "#56b4e9"  # Okabe and Ito's vermilion and sky blue: they differ in lightness too


def of_kind(kind: str) -> str:
    """The colour of a kind of feature, whether it ships with Paraph or not."""
    return FEATURES.get(kind, PURPLE)
