"""The bar that shows how far the work on a case has got."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.service.case import Case
from paraph.service.work import steps

from ..elements import progress


def catch_up(case: Case, bar: DeltaGenerator) -> None:
    """Do what is left, then draw the page again. Call it last: by then the old verdict is off the screen."""
    done = 0
    while left := list(steps(case)):
        # A turn for each step, so that one visitor's fifty files do not hold up everyone else.
        with progress.step(bar, f"{left[0].label}…", done / (done + len(left))):
            left[0].do()
        done += 1
    if done:
        bar.empty()  # here Streamlit takes up a click made meanwhile; `rerun` would override a change of page
        st.rerun()
