"""A PNG without the metadata that Paraph ignores, because Pillow refuses a file in which it is large."""

import re

_SIGNATURE = 8  # bytes
_FRAME = 12  # bytes of a chunk's length, type and checksum
_IGNORED = re.compile(rb"iCCP|[zi]TXt(?!Raw profile type exif)")  # ImageMagick keeps the orientation in that text


def bare_png(data: bytes) -> bytes:
    """Raising Pillow's limit instead would raise it for the caller's whole program."""
    kept, run, start = [], 0, _SIGNATURE
    while data[start + 4 : start + 8].isalpha():
        stop = start + _FRAME + int.from_bytes(data[start : start + 4])
        if _IGNORED.match(data, start + 4):
            kept.append(data[run:start])
            run = stop
        start = stop
    return b"".join([*kept, data[run:]])
