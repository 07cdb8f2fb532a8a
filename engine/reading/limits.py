"""How much a check accepts. Each refusal needs only a size or a header, so it comes before any decoding."""

from collections.abc import Sequence

from ..errors import InputError
from .files import size_of

# All by judgement: above what people bring, and within 1 GB of memory.
MB = 2**20  # bytes, as the page's uploader counts them
FILE_BYTES = 50 * MB
CHECK_BYTES = 200 * MB
IMAGE_PIXELS = 120_000_000
IMAGE_SIDE = 65_535  # pixels, the most that JPEG can hold
PAGES = 50
REFERENCES = 50
PIECES = 150  # of handwriting, in all the reference files together
DECODER_BYTES = 700_000_000  # memory that a decoder may take at its peak


def check_references(sources: Sequence[object]) -> int:
    """Refuse too many references, or too many bytes of them. Returns their bytes, for `check_bytes`."""
    check_count(len(sources))
    return check_bytes(sources)


def check_count(references: int) -> None:
    if references > REFERENCES:
        raise InputError(
            f"There are {references} references, and the limit is {REFERENCES}. Use the most recent {REFERENCES}."
        )


def check_pieces(count: int) -> None:
    if count > PIECES:
        raise InputError(f"The reference files have handwriting in more than {PIECES} places. Use fewer, or crop them.")


def check_bytes(sources: Sequence[object], *, already: int = 0) -> int:
    """The files' bytes plus `already`, refused above a check's limit. What is already decoded counts as nothing."""
    # A file above its own limit is never read, and is refused by name.
    total = already + sum(size for size in map(size_of, sources) if size <= FILE_BYTES)
    if total > CHECK_BYTES:
        raise InputError(
            f"The files of this check come to {total / MB:.1f} MB, and the limit is {CHECK_BYTES // MB} MB. "
            "Use fewer references, or crop them to the signature."
        )
    return total


def check_file(size: int, *, name: str) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"{name}: is larger than the limit of {FILE_BYTES // MB} MB. Crop it to the signature, or save it as JPEG."
        )


def check_pages(count: int, *, name: str) -> None:
    if count > PAGES:
        raise InputError(f"{name}: has more pages than the limit of {PAGES}. Save the signed pages as a new file.")


def check_pixels(width: int, height: int, *, name: str, bytes_per_pixel: float = 0) -> None:
    """Refuse an image too large in itself, or for a decoder that takes `bytes_per_pixel` at its peak."""
    if width * height > IMAGE_PIXELS:
        raise too_many_pixels(name)
    if max(width, height) > IMAGE_SIDE:
        raise InputError(f"{name}: is longer than the limit of {IMAGE_SIDE} pixels a side. Crop it to the signature.")
    if width * height * bytes_per_pixel > DECODER_BYTES:
        raise InputError(
            f"{name}: has {width * height / 1e6:.0f} megapixels, and takes so much memory to unpack that the limit "
            f"for its encoding is {DECODER_BYTES / bytes_per_pixel // 1e6:.0f}. Crop it, or save it as PNG."
        )


def too_many_pixels(name: str) -> InputError:
    return InputError(
        f"{name}: has more than the limit of {IMAGE_PIXELS // 1_000_000} megapixels. "
        "Crop it to the signature, or scan it at a lower resolution."
    )
