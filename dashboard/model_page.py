"""The model page: how the predicted error depends on references, properties and the imitator's skill."""

from typing import Any

import streamlit as st

import paraph
from paraph.dashboard import figures
from paraph.report import numbers

PARAMETERS: dict[str, tuple[str, list[Any], Any, str]] = {  # name: label, values, first value, meaning
    "n": ("References, n", list(range(2, 41)), 10, "More references pin down how the signer varies, up to a point."),
    "k": ("Properties, k", list(range(1, 61)), 10, "More properties help only if they are independent of each other."),
    "q": (
        "Spread of imitations, q",
        [tenths / 10 for tenths in range(11, 41)],
        1.6,
        "How many times more an imitation varies than a genuine signature. Near 1, nothing can tell them apart.",
    ),
}

st.title("Error model", anchor=False)
st.markdown(
    "How often is a verifier wrong if it tests **k** independent properties against **n** references? These are "
    "predictions for an ideal verifier of the statistical kind, which always gives a verdict. They are not measured "
    "error rates, and they do not describe the stroke comparison that the check page uses by default."
)

chosen = {}
for column, (name, (label, values, first, _)) in zip(st.columns(3), PARAMETERS.items(), strict=True):
    step = round(values[1] - values[0], 1)
    chosen[name] = column.slider(label, values[0], values[-1], first, step, "%g", key=name, persist_state="session")

error = paraph.predicted_error(**chosen)
for column, (attribute, (title, *_style)) in zip(st.columns(3), figures.RATES.items(), strict=True):
    column.metric(f"{title} ({attribute.upper()})", numbers.percent(getattr(error, attribute)), border=True)

for column, (name, (label, values, _, meaning)) in zip(st.columns(3), PARAMETERS.items(), strict=True):
    errors = [paraph.predicted_error(**{**chosen, name: value}) for value in values]
    column.subheader(f"Error against {name}", anchor=False)
    column.plotly_chart(
        figures.error_curves(label, values, errors, chosen=chosen[name]),
        key=f"against-{name}",
        config={"displayModeBar": False},
        alt=f"Predicted error against {name}",
    )
    column.caption(meaning)

st.caption(
    "The model takes each property as normal, with the same mean in imitations and q times the spread. The two kinds "
    "of error trade places in steps, because the number of failed tests that is allowed is a whole number."
)
