"""A file's pages with numbered boxes, on which the visitor picks a signature or draws a box round one."""

from functools import partial

import streamlit as st

from paraph.preprocessing.signature import Signature
from paraph.report import wording
from paraph.result import Result

from . import figures
from .case import QUESTIONED, REFERENCES
from .held import HeldFile, Refusal

CHOICES = {  # zone: the question, and the answer that leaves it to the engine
    REFERENCES: ("Which box is the signer's signature?", "All that agree"),
    QUESTIONED: ("Which box is the signature in doubt?", "The closest to the references"),
}
DRAWING = "To mark a signature yourself, drag a box round it."


def choices(file: HeldFile, zone: str) -> None:
    """The boxes as radio buttons, which work by keyboard too, and the way back to what was found."""
    question, automatic = CHOICES[zone]
    options = (None, *file.signatures)
    if len(file.signatures) > 1:
        paged = len(file.pages()) > 1
        labels = [automatic]
        labels += [f"{n} (page {each.page})" if paged else str(n) for n, each in enumerate(file.signatures, start=1)]
        key = f"choice-{zone}"
        st.session_state[key] = None if isinstance(file.document, Refusal) else labels[options.index(file.chosen)]
        st.radio(
            question,
            labels,
            index=None,
            key=key,
            horizontal=True,
            on_change=lambda: file.choose(options[labels.index(st.session_state[key])]),
        )
    if file.edited:
        st.button("Undo my changes", key=f"undo-{zone}", type="tertiary", icon=":material/undo:", on_click=file.reset)


def page(file: HeldFile, zone: str, result: Result | None = None) -> None:
    """One page. The box of `result`, or else the chosen one, is marked."""
    judged = _judged(file, result)
    marked = judged or file.chosen
    pages, lead = file.pages(), marked or next(iter(file.signatures), None)
    number = file.page or (lead.page if lead else 1)
    if len(pages) > 1:
        st.session_state[f"page-{zone}"] = number
        st.selectbox(
            "Page",
            range(1, len(pages) + 1),
            key=f"page-{zone}",
            format_func=lambda each: f"Page {each} of {len(pages)}",
            label_visibility="collapsed",
            on_change=lambda: setattr(file, "page", st.session_state[f"page-{zone}"]),
        )
    boxes = {n: each.box for n, each in enumerate(file.signatures, start=1) if each.page == number}
    mark = file.signatures.index(marked) + 1 if marked else None
    key = f"drawing-{zone}-{file.revision}"  # a new key is the only way to clear a selection
    st.plotly_chart(
        figures.boxed_page(pages[number - 1], boxes, marked=mark, word="judged" if judged else "chosen"),
        key=key,
        on_select=partial(_take_box, file, number, key),
        selection_mode="box",
        config={"displayModeBar": False, "doubleClick": False, "showTips": False},
        alt=f"Page {number}, with a numbered box round each piece of handwriting",
    )
    st.caption(f"The verdict is about box {mark}, on page {judged.page}. {DRAWING}" if judged else DRAWING)


def _judged(file: HeldFile, result: Result | None) -> Signature | None:
    if result is None or wording.awaits_choice(result):
        return None
    return next(each for each in file.signatures if each.place == result.questioned.place)


def _take_box(file: HeldFile, number: int, key: str) -> None:
    for drawn in st.session_state[key].selection.box[-1:]:
        (left, right), (top, bottom) = (sorted(map(round, drawn[axis])) for axis in "xy")
        file.draw(number, (left, top, right - left, bottom - top))
