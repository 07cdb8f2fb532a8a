"""Synthetic signatures: the demo sets, the demo cases and the generator that draws them.

A name is spelt into a plan of virtual targets (`letters`, `spelling`), varied for one signing (`variation`), moved
through by a hand (`motor`) and inked (`ink`, `paper`). `writers` runs those steps in order,
and `documents` gives it forms to sign.
"""

from .cases import DEMO_CASES, DemoCase, demo_case
from .demo import DEMO_NAMES, DemoSet, demo_set
from .sample import Sample

__all__ = ["DEMO_CASES", "DEMO_NAMES", "DemoCase", "DemoSet", "Sample", "demo_case", "demo_set"]
