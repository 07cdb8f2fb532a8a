"""The memory that all visitors share. Each one's limits alone would let twenty of them take many gigabytes."""

import os
import threading
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from streamlit.runtime.scriptrunner import get_script_run_ctx

from paraph import InputError
from paraph.preprocessing.signature import Signature
from paraph.reading.limits import MB

ROOM = int(os.environ.get("PARAPH_ROOM_MB", 2000)) * MB  # judgement: twenty visitors with six phone photos each
ARRIVING = max(ROOM // 4, 250 * MB)  # for uploads that the page has not seen yet; judgement: above one visitor's limit
FRAME_BYTES = 20  # for a pixel of a signature's frame; judgement: its own 9, and as much again once it is compared
FULL = "The server has no room for more just now. Try again in a few minutes, or use smaller files."

turned_away: set[str] = set()  # the sessions that have yet to be told of a refused upload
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


def missed() -> list[str]:
    """A sentence, once, if an upload of this visitor's was refused. Emptying the drop zone hides the browser's own."""
    context = get_script_run_ctx(suppress_warning=True)
    if not (context and context.session_id in turned_away):
        return []
    turned_away.discard(context.session_id)
    return [f"Some of your files did not arrive. {FULL}"]
