"""Whether a JPEG's data lasts to the end of its picture.

libjpeg makes up the rest when it meets the end marker early, and Pillow and PDFium drop its warning. Bindings that
report warnings give only the first, which in many a camera's files is a harmless one.
"""

import io
import re
from collections.abc import Iterator

from PIL.JpegImagePlugin import JpegImageFile

from .formats import damaged

_BASELINE, _EXTENDED, _PROGRESSIVE, _SCAN = 0xC0, 0xC1, 0xC2, 0xDA
_END = b"\xff\xd9"
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]")  # not a stuffed byte or a restart, which belong to a scan's data
_READ_AHEAD = bytes(8)  # libjpeg fills a buffer of 64 bits before it decodes the last of them
_DECOY = b"".join(bytes(range(255)) + bytes([0xFF, restart]) for restart in range(0xD0, 0xD8))


def strict_jpeg(data: bytes, *, name: str) -> bytes:
    """The same picture, in bytes that Pillow fails on if they are cut short, unless that raises InputError here."""
    unsent: set[tuple[int, int]] = set()  # pairs of a component and a coefficient
    frame, ends = None, []
    for marker, header, end in _segments(data):
        if marker in (_BASELINE, _EXTENDED, _PROGRESSIVE):
            frame, unsent = marker, {(component, k) for component in header[6::3] for k in range(64)}
        elif marker == _SCAN and frame:
            ends.append(end)
            if frame != _PROGRESSIVE and len(ends) == 1 and 64 * header[0] == len(unsent):
                # The only scan, as in most files. Without an end marker the decoder asks for more data instead.
                return data[:end].rstrip(b"\xff") + _READ_AHEAD
            band = range(header[-3], header[-2] + 1) if frame == _PROGRESSIVE else range(64)
            unsent -= {(component, k) for component in header[1:-3:2] for k in band}
    if frame is None:  # arithmetic coding may stop early by design
        return data
    if unsent:
        raise damaged(name)
    # Several scans need their end marker. Bytes put before it change the picture only if the last scan wanted more.
    scans = data[: ends[-1]].rstrip(b"\xff")
    if small_pixels(scans + _END) != small_pixels(scans + _DECOY + _END):
        raise damaged(name)
    return data


def small_pixels(data: bytes) -> bytes:
    """Decodes all the data, at a quarter of the size: the least at which more than each block's mean shows."""
    image = JpegImageFile(io.BytesIO(data))
    image.draft(None, (max(image.width // 4, 1), max(image.height // 4, 1)))
    return image.tobytes()


def _segments(data: bytes) -> Iterator[tuple[int, bytes, int]]:
    """The first image's markers, each with its header and the place where what follows that ends."""
    found = _MARKER.search(data, 2)
    while found and found[0] != _END:
        marker, start = found[0][1], found.end()
        stop = start + int.from_bytes(data[start : start + 2])
        found = _MARKER.search(data, stop)
        yield marker, data[start + 2 : stop], found.start() if found else len(data)
