"""Slow work, done in turn and with a bar on show."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.service import turns

from . import markup


@contextmanager
def working(message: str) -> Iterator[None]:
    """One piece of work, with a bar of its own."""
    bar = st.empty()
    with step(bar, message, 0):
        yield
    bar.empty()  # here Streamlit takes up a click made meanwhile; a `rerun` would override a change of page


@contextmanager
def step(bar: DeltaGenerator, message: str, share: float) -> Iterator[None]:
    """One turn of a longer job, of which this share is done."""

    def say(words: str) -> None:
        bar.html(markup.progress(words, share))

    with turns.turn(say):
        say(message)
        yield
