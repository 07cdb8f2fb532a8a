"""The memory that all visitors share. Each one's limits alone would let twenty of them take many gigabytes."""

import os
import threading
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from ..errors import InputError
from ..preprocessing.signature import Signature
from ..reading.limits import MB

ROOM = int(os.environ.get("PARAPH_ROOM_MB", 2000)) * MB  # judgement: twenty visitors with six phone photos each
FRAME_BYTES = 20  # for a pixel of a signature's frame; judgement: its own 9, and as much again once it is compared
FULL = "The server has no room for more just now. Try again in a few minutes, or use smaller files."

_taken: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_counting = threading.Lock()


def check(size: int, *, name: str = "") -> None:
    """Raises InputError unless this many more bytes fit."""
    with _counting:
        if sum(_taken.values()) + size > ROOM:
            raise InputError(f"{name}: cannot be kept. {FULL}" if name else FULL)


def take(holder: object, size: int) -> None:
    """Count this many bytes for as long as `holder` lives, in place of what it took before."""
    with _counting:
        _taken[holder] = size


def size_of(signatures: Iterable[Signature]) -> int:
    """In bytes. A small file can unpack to a signature a thousand times its size."""
    return sum(each.region.pixels.nbytes + FRAME_BYTES * each.ink.size for each in signatures)
