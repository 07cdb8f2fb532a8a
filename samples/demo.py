"""The demo sets: invented names, drawn on first use and handed out as PNG files in memory."""

from dataclasses import dataclass
from functools import cache

from .ink import BLACK, BLUE
from .sample import Sample, numbered
from .spelling import Style
from .writers import Writer

REFERENCES, GENUINE, IMITATIONS = 5, 3, 3  # pictures in each set

# Styles by eye, to differ from one another.
WRITERS = {
    writer.name: writer
    for writer in (
        Writer("Lena Halvedy", Style(slant=0.45, capitals=1.3, reach=1.2, flourish="tail"), BLUE, seed=1),
        Writer("Tomas Brelkin", Style(slant=0.2, rise=0.08, roundness=0.85, flourish="underline"), BLACK, seed=2),
        Writer("Mira Delwold", Style(slant=0.55, rise=0.1, capitals=1.4, spacing=0.5, flourish="sweep"), BLUE, seed=6),
        Writer("J Ashgrell", Style(slant=0.35, width=1.2, capitals=1.35, reach=1.2, flourish="zigzag"), BLACK, seed=4),
        Writer("Cora Pelighan", Style(slant=0, rise=0.02, width=1.1, roundness=1.1, lifts=0.2), BLUE, seed=5),
    )
}
DEMO_NAMES: tuple[str, ...] = tuple(WRITERS)


@dataclass(frozen=True)
class DemoSet:
    """One invented signer: references to enrol, and questioned signatures whose truth is known."""

    name: str
    references: tuple[Sample, ...]
    genuine: tuple[Sample, ...]
    imitations: tuple[Sample, ...]


@cache
def demo_set(name: str) -> DemoSet:
    """The set of one of `DEMO_NAMES`. Raises ValueError for any other name."""
    if name not in WRITERS:
        raise ValueError(f"no demo set is called {name!r}: choose from {', '.join(DEMO_NAMES)}")
    writer = WRITERS[name]
    return DemoSet(
        name,
        references=numbered("reference", map(writer.genuine, range(REFERENCES))),
        genuine=numbered("genuine", map(writer.genuine, range(REFERENCES, REFERENCES + GENUINE))),
        imitations=numbered("imitation", map(writer.imitation, range(IMITATIONS))),
    )
