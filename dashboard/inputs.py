"""The upper half of the check page: demo sets, the references, the questioned signature and the options."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.acquisition import limits
from paraph.acquisition.formats import FORMAT_NAMES
from paraph.report import numbers, wording
from paraph.samples import DEMO_NAMES, demo_set

from . import files, zones
from .case import QUESTIONED, REFERENCES, Case

CHOOSING = """
- Take them from a source you trust, such as an identity card, a bank's records or papers signed in front of you.
- Prefer ones from about the same date as the questioned signature. Age and illness change a hand.
- Use the same form of the name: initials cannot be compared with a full name.
- Compare pen with pen. People sign differently on a pad or a screen.
- Use sharp scans or photos. A whole sheet or letter will do, any way up: check that the right signatures were found.
"""


def demo_buttons(case: Case) -> bool:
    """One button for each demo set. Returns whether one has just been pressed."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Try a synthetic demo set:", width="content")
        pressed = [
            st.button(
                name,
                key=f"demo-{name}",
                type="primary" if name == case.demo else "secondary",
                on_click=case.load_demo,
                args=(name,),
            )
            for name in DEMO_NAMES
        ]
    return any(pressed)


def references(case: Case) -> None:
    """The first drop zone and its files."""
    st.header("1. References", anchor=False)
    zones.show(REFERENCES, "Drop signatures known to be genuine here. Five or more work best.")
    with st.container():
        files.references(case)
    with st.expander("Choosing references", type="compact"):
        st.markdown(CHOOSING)


def questioned(case: Case) -> DeltaGenerator | None:
    """The second drop zone and its file. Returns the place for the file's page, if that is on show."""
    st.header("2. Questioned signature", anchor=False)
    zones.show(QUESTIONED, "Drop the signature in doubt here, or the document that it is on.")
    with st.container():
        place = files.questioned(case)
    if case.demo:
        _demo_choices(case, case.demo)
    return place


def options(case: Case) -> None:
    """The way to delete everything, and the method folded away."""
    words, buttons = st.columns(2, vertical_alignment="center")
    words.caption(
        f"Use {FORMAT_NAMES} files: up to {limits.FILE_BYTES // limits.MB} MB each, "
        f"{limits.CHECK_BYTES // limits.MB} MB in all, and {limits.REFERENCES} references. "
        "They are held in the server's memory for your visit only, and are never saved or logged."
    )
    with buttons.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        with st.popover("Expert options", type="tertiary"):
            st.session_state["method"] = case.method
            st.radio(
                "Method",
                wording.METHODS,
                key="method",
                format_func=lambda method: wording.METHODS[method].capitalize(),
                captions=["Recommended.", "Simple to follow, but wrong far more often. Needs two references."],
                on_change=lambda: setattr(case, "method", st.session_state["method"]),
            )
        empty = not (case.references or case.questioned)
        st.button("Delete all files", key="clear", icon=":material/delete:", disabled=empty, on_click=case.clear)


def missing(case: Case) -> str:
    """What is still needed for a result."""
    if case.references:
        return f"{numbers.count(len(case.references), 'reference')} so far. Now add the questioned signature."
    if case.questioned:
        return "There are no references yet. Add at least one signature known to be genuine."
    return "Add references and a questioned signature, or choose a demo set. The result appears here."


def _demo_choices(case: Case, name: str) -> None:
    demo = demo_set(name)
    choices = {
        f"{kind} {number}": file
        for kind, samples in (("Genuine", demo.genuine), ("Imitation", demo.imitations))
        for number, file in enumerate(samples, start=1)
    }
    shown = case.questioned and case.questioned.sample
    st.session_state["sample"] = next((label for label, file in choices.items() if file == shown), None)
    st.pills(
        "Try another from this set",
        choices,
        key="sample",
        required=True,
        wrap=True,
        on_change=lambda: case.question(choices[st.session_state["sample"]]),
    )
