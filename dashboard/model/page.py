"""The model page: the thesis's theory of its own errors, for the n, k and q that the visitor chooses."""

import streamlit as st

import paraph
from paraph.classification.error_model.planning import size_of
from paraph.dashboard.check.latest import latest_result
from paraph.dashboard.model.controls import PARAMETERS, slider
from paraph.dashboard.model.figures import RATES
from paraph.dashboard.model.topics import TOPICS
from paraph.report import numbers

st.title("Error model", anchor=False)
st.markdown(
    "How often is a verifier wrong if it tests **k** independent properties against **n** references? This is the "
    "theory behind the `statistical` method, from the thesis on which Paraph builds. **It does not describe the "
    "default method**, which compares strokes. Its figures are predictions for an ideal verifier that always gives a "
    "verdict, not measured error rates."
)

columns = st.columns(3, gap="medium")
n, k, q = (slider(key, PARAMETERS[key], column) for key, column in zip("nkq", columns, strict=True))

if result := latest_result():
    if size := size_of(result.features):
        st.button(
            "Use your last check: n = {}, k = {}".format(*size),
            key="model-from-check",
            help="Its references, and the properties that the statistical method could test on them.",
            on_click=st.session_state.update,
            args=[dict(zip("nk", size, strict=True))],
        )
    else:
        st.caption("Your last check has no n and k to take over: the model needs two references or more.")

error = paraph.predicted_error(q, n, k)
with st.container(horizontal=True):
    for attribute, (name, *_) in RATES.items():
        st.metric(f"{name} ({attribute.upper()})", numbers.percent(getattr(error, attribute)), border=True)

# Not tabs: those draw every topic on each move of a slider, and forget their place on a change of page.
topic = st.pills(
    "Topic",
    list(TOPICS),
    default=next(iter(TOPICS)),
    required=True,
    key="model-topic",
    persist_state="session",
    label_visibility="collapsed",
)
TOPICS[topic](q, n, k)
