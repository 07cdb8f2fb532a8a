"""The optional steps that follow cleaning, in any order (thesis, 6.1.2)."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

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


def apply_steps(signature: Signature, steps: Sequence[Step]) -> Signature:
    """Raises InputError where a step leaves no writing, or returns what the later stages cannot use."""
    for step in steps:
        fault = f"{signature.name}: the step {getattr(step, '__name__', type(step).__name__)} must"
        if not isinstance(signature := step(signature), Signature):
            raise InputError(f"{fault} return a Signature. Make one with paraph.preprocessing.editing.edited.")
        ink = np.ascontiguousarray(signature.ink, np.float32)
        mask, skeleton = (np.ascontiguousarray(each, bool) for each in (signature.mask, signature.skeleton))
        if not (signature.pixels.shape[:2] == ink.shape == mask.shape == skeleton.shape and np.isfinite(ink).all()):
            raise InputError(f"{fault} leave finite ink, and the pixels, ink, mask and skeleton in one frame.")
        check_writing(signature.name, skeleton & (ink > 0) if mask.any() else mask)
        if ink is not signature.ink or mask is not signature.mask or skeleton is not signature.skeleton:
            signature = replace(signature, ink=ink, mask=mask, skeleton=skeleton)
    return signature
