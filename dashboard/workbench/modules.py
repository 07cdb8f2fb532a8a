"""The choice of a module for each stage. The names are the engine's own, so a new module needs nothing here."""

from html import escape
from typing import Any

import streamlit as st

from paraph.classification.methods import METHODS
from paraph.features.extract import FEATURES
from paraph.matching.consensus import MATCHERS
from paraph.modules import Modules
from paraph.preprocessing.steps import STEPS
from paraph.service.refusal import Refusal, attempt

USUAL = Modules()


def choose() -> Modules | Refusal:
    """The controls, folded away, and under them what is chosen."""
    for stage, usual in USUAL.to_dict().items():
        st.session_state.setdefault(_key(stage), usual)
    with st.container(gap="xsmall"):
        with st.expander("Choose modules", icon=":material/tune:"):
            wide, left, right = st.columns([2, 1, 1])
            label = "Preprocessing steps, in the order in which you add them"
            steps = wide.multiselect(label, list(STEPS), placeholder="None", **_kept("steps"))
            matcher = left.selectbox("Matcher", list(MATCHERS), **_kept("matcher"))
            method = right.selectbox("Classifier", list(METHODS), **_kept("method"))
            picked = st.pills("Features", list(FEATURES), selection_mode="multi", **_kept("features"))
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Back to the defaults", "workbench-defaults", on_click=use, kwargs=USUAL.to_dict())
                st.caption("A change checks the signature again, without your edits. The check page is not affected.")
        features = tuple(name for name in FEATURES if name in picked)  # the order of the clicks means nothing
        summary = {
            "Steps": " → ".join(steps) or "none",
            "Features": "all" if features == USUAL.features else ", ".join(features) or "none",
            "Matcher": matcher,
            "Classifier": method,
        }
        words = " · ".join(f"{stage}: <b>{escape(chosen)}</b>" for stage, chosen in summary.items())
        st.html(f'<div class="p-summary p-modules">{words}</div>')
    return attempt(lambda: Modules(method, tuple(steps), features, matcher))


def use(**choices: object) -> None:
    """A callback that sets the controls of these stages."""
    st.session_state.update({_key(stage): choice for stage, choice in choices.items()})


def _key(stage: str) -> str:
    return f"workbench-{stage}"


def _kept(stage: str) -> dict[str, Any]:
    return {"key": _key(stage), "persist_state": "session"}
