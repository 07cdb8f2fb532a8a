"""The check page, in the visitor's order."""

import streamlit as st

from paraph.dashboard import chooser, findings, inputs, markup, zones
from paraph.dashboard.case import QUESTIONED, Case
from paraph.dashboard.held import Refusal

case: Case = st.session_state.setdefault("case", Case())
zones.collect(case)

st.title("Paraph", anchor=False)
st.markdown("Compares a handwritten signature with ones known to be genuine, and shows the reasons for its verdict.")
upper = st.container()
st.header("3. Result", anchor=False)
lower = st.container()
if case.pending():
    # Emptied before the slow work, or the last verdict would stay on show beside the new files.
    lower = lower.empty()
    lower.status("Comparing the signatures…")

with upper:
    demo_loaded = inputs.demo_buttons(case)
    left, right = st.columns(2, border=True)
    with left:
        inputs.references(case)
    with right:
        page_place = inputs.questioned(case)
    inputs.options(case)

outcome = case.outcome()
if page_place and case.questioned:
    with page_place.container():
        chooser.page(case.questioned, QUESTIONED, None if isinstance(outcome, Refusal) else outcome)
if outcome is None:
    lower.info(inputs.missing(case))
elif isinstance(outcome, Refusal):
    lower.html(markup.problem(outcome.message))
else:
    with lower.container():
        findings.show(outcome)
    if demo_loaded:
        st.html(markup.SCROLL_TO_VERDICT, unsafe_allow_javascript=True)
