"""The PDF report, with what the visitor wants to add to it."""

import streamlit as st

from paraph import Result
from paraph.report.particulars import LABELS, LONGEST

from . import scripts
from .progress import working


def offer() -> None:
    """The button, and the optional words."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Download the PDF report", "download", type="primary", icon=":material/download:")
        with st.popover("Add case details", type="tertiary"):
            for name, label in LABELS.items():
                field = st.text_area if name == "notes" else st.text_input
                field(f"{label} (optional)", max_chars=LONGEST[name], key=f"report-{name}", persist_state="session")


def deliver(result: Result | None) -> None:
    """Hand the browser the report, if the button has just been pressed.

    A `download_button` would give the file an address, miss words typed just before the click and work out of turn.
    Its file is also gone once any two visitors' scripts have ended, which can be before the browser has fetched it.
    """
    if result and st.session_state.get("download"):
        with working("Writing the report…"):
            pdf = result.to_pdf(**{name: st.session_state.get(f"report-{name}", "") for name in LABELS})
        st.html(scripts.download(pdf, name="paraph-report.pdf", mime="application/pdf"), unsafe_allow_javascript=True)
