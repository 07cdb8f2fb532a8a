"""The optional steps that follow cleaning, in any order (thesis, 6.1.2)."""

from collections.abc import Callable, Iterable, Sequence

from ..errors import InputError
from .editing import check_writing
from .frame import cropped, levelled, scaled
from .noise import denoised
from .scanning_circle import scanned
from .signature import Signature
from .thinning import thinned
from .underline import without_underline

Step = Callable[[Signature], Signature]

STEPS: dict[str, Step] = {
    "crop": cropped,
    "underline": without_underline,
    "noise": denoised,
    "thinning": thinned,
    "scanning-circle": scanned,
    "scale": scaled,
    "rotation": levelled,
}


def steps_of(chosen: Iterable[str | Step]) -> tuple[Step, ...]:
    """Names looked up, and callables as they are. Raises InputError for anything else."""
    steps = []
    for step in [chosen] if isinstance(chosen, str) or callable(chosen) else chosen:
        if not callable(step) and not (isinstance(step, str) and step in STEPS):
            raise InputError(f"There is no step called {step!r}. Choose from {', '.join(STEPS)}.")
        steps.append(STEPS[step] if isinstance(step, str) else step)
    return tuple(steps)


def apply_steps(signature: Signature, steps: Sequence[Step]) -> Signature:
    """Raises InputError where a step leaves no writing, and TypeError or ValueError where one is itself at fault."""
    for step in steps:
        signature, name = step(signature), getattr(step, "__name__", step)
        if not isinstance(signature, Signature):
            raise TypeError(f"The step {name} must return a Signature: see paraph.preprocessing.editing.edited.")
        if not signature.pixels.shape[:2] == signature.ink.shape == signature.mask.shape == signature.skeleton.shape:
            raise ValueError(f"The step {name} must leave the pixels, ink, mask and skeleton in one frame.")
        check_writing(signature.name, signature.skeleton)
    return signature
