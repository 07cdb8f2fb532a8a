"""The check page, in the visitor's order."""

import streamlit as st

from paraph.dashboard.check import examples, findings, inputs, zones
from paraph.dashboard.check.catching_up import catch_up
from paraph.dashboard.elements import markup, saving, scripts
from paraph.dashboard.server.privacy import CASE
from paraph.service.case import Case

case: Case = st.session_state.setdefault(CASE, Case())
zones.collect(case)

st.title("Is this signature genuine?", anchor=False)
st.html(markup.lead("Paraph compares it with signatures known to be genuine, says how sure it is, and shows why."))
bar = st.empty()  # before the result, so that a finished bar is cleared before a new verdict is drawn
upper = st.container()
st.container(key="verdicts").header("3. Result", anchor=False)
findings.show(case)  # before the files, so that a new file is never seen beside the old verdict

with upper:
    examples.offer(case)
    inputs.promise(case)
    left, right = st.columns(2, border=True)
    with left:
        inputs.references(case)
    with right:
        inputs.questioned(case)

catch_up(case, bar)
saving.deliver(case.result(case.shown))
if case.attention:
    st.html(scripts.attend(case.attention), unsafe_allow_javascript=True)
    case.attention = None
