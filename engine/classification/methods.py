"""The classifiers by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..features.strokes import Strokes
from ..matching.comparison import Comparison
from ..matching.style import Style, figures
from . import fusion, statistical
from .circumstances import circumstances
from .decision import Decision
from .properties import PropertyTest

DEFAULT = "strokes"


@dataclass(frozen=True)
class Findings:
    """All that was measured between a questioned signature and one style of references."""

    style: Style
    questioned: Strokes
    comparisons: Sequence[Comparison]  # with each reference
    rows: Sequence[PropertyTest]


@dataclass(frozen=True)
class Method:
    decide: Callable[[Findings], Decision]
    least_references: int


def _by_strokes(found: Findings) -> Decision:
    style = found.style
    differences = figures(found.questioned, found.comparisons, style.stability)
    return fusion.decide(len(style.references), differences, style.level, circumstances(style, found.questioned))


METHODS = {
    DEFAULT: Method(_by_strokes, least_references=1),
    "statistical": Method(lambda found: statistical.decide(found.rows), least_references=2),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}. Use one of: {', '.join(METHODS)}.")
    return METHODS[name]
