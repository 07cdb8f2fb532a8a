"""Results that no check would give."""

from dataclasses import replace
from types import SimpleNamespace

from paraph.check.notes import Note

REASON = Note("several", "This is the reason.")


def altered(result, *, features=None, matched=None, **changes):
    """As `replace`, which cannot reach into the feature table."""
    table = SimpleNamespace(
        rows=result.features if features is None else features, matched=result.matched if matched is None else matched
    )
    return replace(result, findings=replace(result.findings, table=table), **changes)
