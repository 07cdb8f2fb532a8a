"""The queue for heavy work, which all visitors and all pages share: first come, first served, one for each core."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import joblib
import streamlit as st

CORES = joblib.cpu_count()  # those that a container's quota leaves usable
REMINDER = 1  # seconds; Streamlit can stop the script of a visitor who has left only when it shows something

_line: list[object] = []  # the first CORES are at work
_moved = threading.Condition()


@contextmanager
def turn(say: Callable[[str], object] | None = None) -> Iterator[None]:
    """Wait for a free core, and hold it for the block. Never take a turn within a turn.

    The message while waiting goes to `say`, or else appears where the page has got to.
    """
    place, ticket = st.empty(), object()
    with _moved:
        _line.append(ticket)
    try:
        while number := _number(ticket):
            message = f"Paraph is busy with other visitors. You are number {number} in the queue."
            (say or place.info)(message)
            with _moved:
                _moved.wait_for(lambda: _number(ticket) != number, REMINDER)
        place.empty()
        yield
    finally:
        with _moved:
            _line.remove(ticket)
            _moved.notify_all()


def _number(ticket: object) -> int:
    """From 1 for those who wait, and 0 for those at work."""
    with _moved:
        return max(_line.index(ticket) + 1 - CORES, 0)
