"""The first two steps of the check page, and what a visitor is told before they upload anything."""

from collections.abc import Sequence

import streamlit as st

from paraph.check.notes import ADVISED
from paraph.service.case import MOST_QUESTIONED, QUESTIONED, REFERENCES, Case
from paraph.service.refusal import Refusal
from paraph.strokes.circumstances import FINE_ENOUGH

from ..elements import markup
from ..server import privacy
from . import files, zones

SMALL = FINE_ENOUGH / 2  # pixels per radius, about 125 dpi; judgement: too coarse to show how the line swells
DOWN = ":material/arrow_downward:"
PROMISE = (
    ":material/lock: Your files stay in this server's memory. They are never saved, logged or passed on, "
    "and are gone two minutes after you leave."
)
CHOOSING = """
- **From a source you trust**, such as an ID card, a bank's records or papers signed in front of you.
- **From about the same date.** Age and illness change a hand.
- **In the same form of the name:** initials with initials.
- **Pen with pen.** People sign differently on a pad or a screen.
"""
SCANNING = f"""
- **A whole page will do.** Paraph finds the signature, and you can correct it.
- **Scans, PDFs and phone photos** all work, if they are sharp.
- **Several in doubt?** Add up to {MOST_QUESTIONED}, and each is checked.
"""


def references(case: Case) -> None:
    """The first drop zone, its files, and the advice on them."""
    st.header("1. Known signatures", anchor=False)
    zones.show(REFERENCES, f"The references: signatures you know to be genuine, ideally {ADVISED} or more.")
    files.show(case, REFERENCES)
    if not (case.references or case.example):
        st.caption(CHOOSING)
    elif isinstance(signer := case.signer, Refusal):
        st.html(markup.advice([signer.message]))
    else:
        _advise(case, REFERENCES, signer.notes if signer else ())


def questioned(case: Case) -> None:
    """The second drop zone and its files."""
    st.header("2. Questioned signature", anchor=False)
    zones.show(QUESTIONED, "The signature in doubt, or the document that it is on.")
    files.show(case, QUESTIONED)
    if case.questioned or case.example:
        _advise(case, QUESTIONED)
    else:
        st.caption(SCANNING)
    if case.result(case.shown) and not case.example:  # on most screens it lies out of sight
        st.button("See the result", "to-result", on_click=case.go_to_result, type="primary", icon=DOWN)
    else:
        st.empty()


def promise(case: Case) -> None:
    """What happens to the files, or whose they are in an example, and the way to delete them."""
    with st.container(horizontal=True, vertical_alignment="center", key="promise"):
        if demo := case.example and case.example.demo:
            st.html(markup.story(demo.title, demo.story))
        else:
            st.caption(PROMISE, width="stretch")
        st.button("Delete everything", "clear", on_click=privacy.forget_now, icon=":material/delete:", size="small")


def _advise(case: Case, zone: str, notes: Sequence[str] = ()) -> None:
    small = [file.name for file in case.files(zone) if any(each.resolution < SMALL for each in case.in_use(file) or ())]
    if small:
        notes = [
            *notes,
            f"The signature is small in {', '.join(small)}. A scan at 300 dpi, or a closer photo, shows more.",
        ]
    if notes:
        st.html(markup.advice(notes))
    else:
        st.empty()
