"""The queue for heavy work, which all visitors and all pages share: first come, first served, one for each core."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import joblib

CORES = joblib.cpu_count()  # those that a container's quota leaves usable
REMINDER = 1  # seconds; a page can notice that its visitor has left only when it shows something

_line: list[object] = []  # the first CORES are at work
_moved = threading.Condition()


@contextmanager
def turn(say: Callable[[str], object]) -> Iterator[None]:
    """Wait for a free core, and hold it for the block. Never take a turn within a turn.

    The message while waiting goes to `say`.
    """
    ticket = object()
    with _moved:
        _line.append(ticket)
    try:
        while number := _number(ticket):
            say(f"Paraph is busy with other visitors. You are number {number} in the queue.")
            with _moved:
                _moved.wait_for(lambda: _number(ticket) != number, REMINDER)
        yield
    finally:
        with _moved:
            _line.remove(ticket)
            _moved.notify_all()


def _number(ticket: object) -> int:
    """From 1 for those who wait, and 0 for those at work."""
    with _moved:
        return max(_line.index(ticket) + 1 - CORES, 0)
