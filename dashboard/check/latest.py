"""What the other pages know of the check page."""

import streamlit as st

from paraph import Result

from ..server.privacy import CASE


def latest_result() -> Result | None:
    """The visitor's result now on show; None if there is none, or its input has changed. Never computes."""
    case = st.session_state.get(CASE)
    return None if case is None or (case.example and case.example.guessing) else case.result(case.shown)
