"""Synthetic signatures: the demo sets and the generator that draws them.

A name is spelt into a plan of virtual targets (`letters`, `spelling`), varied for one signing (`variation`), moved
through by a hand (`motor`) and inked (`ink`, `paper`). `writers` runs those steps in order.
"""

from .demo import DEMO_NAMES, DemoSet, Sample, demo_set

__all__ = ["DEMO_NAMES", "DemoSet", "Sample", "demo_set"]
