"""A change to a cleaned signature, with everything that depends on it brought up to date."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from .ink import ink_mask, pen_width, relative_ink
from .signature import RADIUS, Signature


def edited(signature: Signature, *, ink: ArrayLike | None = None, mask: ArrayLike | None = None) -> Signature:
    """The signature with another `ink` or `mask`, of the same shape; the other, the skeleton and the pen width follow.

    Raises InputError for another shape, or where too little writing is left.
    """
    shades = signature.ink if ink is None else np.asarray(ink, np.float32).clip(0)
    if mask is None:
        mask = signature.mask if ink is None else ink_mask(shades, pen=signature.pen_width)
    marked = np.ascontiguousarray(mask, bool)
    if not shades.shape == marked.shape == signature.pixels.shape[:2] or not np.isfinite(shades).all():
        raise InputError(
            f"{signature.name}: the ink and the mask must be finite, and of shape {signature.pixels.shape[:2]}."
        )
    if ink is None:
        shades = np.where(marked & ~signature.mask, np.float32(1), shades)
    skeleton = signature.thin(shades, marked)
    check_writing(signature.name, skeleton & (shades > 0))
    shades = relative_ink(shades, marked, skeleton & (shades > 0))
    return replace(signature, ink=shades, mask=marked, skeleton=skeleton, pen_width=pen_width(marked))


def check_writing(name: str, skeleton: NDArray[np.bool_]) -> None:
    if np.count_nonzero(skeleton) < RADIUS:
        raise InputError(f"{name}: the preprocessing steps leave too little writing. Choose other steps.")
