"""How much a check accepts. Each refusal needs only a size or a header, so it comes before any decoding."""

from collections.abc import Sequence

from ..errors import InputError
from .files import size_of

# All by judgement: above what people bring, and within 1 GB of memory.
MB = 2**20  # bytes, as the page's uploader counts them
FILE_BYTES = 50 * MB
CHECK_BYTES = 200 * MB
IMAGE_PIXELS = 120_000_000
PAGES = 50
REFERENCES = 50


def check_references(sources: Sequence[object]) -> int:
    """Refuse too many references, or too many bytes of them. Returns their bytes, for `check_bytes`."""
    if len(sources) > REFERENCES:
        raise InputError(
            f"There are {len(sources)} references, and the limit is {REFERENCES}. Use the most recent {REFERENCES}."
        )
    return check_bytes(sources)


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
