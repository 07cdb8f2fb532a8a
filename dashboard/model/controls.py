"""The sliders of the model page."""

from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.classification.error_model.planning import QS
from paraph.reading.limits import REFERENCES


class Parameter(NamedTuple):
    label: str
    values: list[Any]  # evenly spaced
    first: Any
    meaning: str


# Ranges by judgement. The first values are those of the thesis's experiment (3.8.3) and of its example (4.4).
PARAMETERS = {
    "n": Parameter("References, n", list(range(2, REFERENCES + 1)), 10, "Signatures known to be genuine."),
    "k": Parameter("Properties, k", list(range(1, 61)), 10, "Independent measurements, such as the size of a loop."),
    "q": Parameter(
        "Spread of imitations, q",
        [tenths / 10 for tenths in range(11, 51)],
        1.6,
        "How many times more a property varies in imitations than in genuine signatures. Lower is a better imitator.",
    ),
}
THRESHOLD = Parameter(
    "Half-width of the accepted interval, w",
    [hundredths / 100 for hundredths in range(5, 501)],
    1.0,
    "In standard deviations of the references, either side of their mean.",
)
ASSUMED = Parameter("Assumed q", QS.tolist(), 5.3, "The value for which the verifier is set up.")
LARGEST = Parameter("Largest actual q", QS[QS >= 2].tolist(), 20.0, "The actual q may be anything up to this.")
TARGET = Parameter(
    "Average error to reach, in percent",
    [halves / 2 for halves in range(1, 91)],
    25.0,
    "The mean of the share of imitations accepted and the share of genuine signatures refused.",
)


def slider(key: str, parameter: Parameter, place: DeltaGenerator) -> Any:
    """Its position, which lasts through a change of topic or of page."""
    label, values, first, meaning = parameter
    # Through the state, since Streamlit logs a warning when a button moves a slider that has a default of its own.
    st.session_state.setdefault(key, first)
    step = round(values[1] - values[0], 2)
    return place.slider(
        label, values[0], values[-1], step=step, format="%g", key=key, help=meaning, persist_state="session"
    )
