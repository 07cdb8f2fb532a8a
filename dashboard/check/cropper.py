"""A file's pages with numbered boxes, on which the visitor picks a signature, or marks one by mouse or by keyboard."""

from functools import partial

import streamlit as st

from paraph.finding.boxes import Box
from paraph.preprocessing.signature import Signature
from paraph.report.pictures import Preview
from paraph.service.case import QUESTIONED, REFERENCES, Case
from paraph.service.held import HeldFile

from ..elements import markup
from . import figures

CHOICES = {  # zone: the question, and the answer that leaves it to the engine
    REFERENCES: ("Which box is the signer's signature?", "All that agree"),
    QUESTIONED: ("Which box is the signature in doubt?", "The closest to the references"),
}
EDGES = ("Left and right edge", "Top and bottom edge")


def show(case: Case, file: HeldFile, zone: str) -> None:
    """The open file, whose pages have been read."""
    pages, used = file.pages or (), case.in_use(file) or file.picked
    lead = next(iter([*used, *file.signatures]), None)
    number = min(file.page or (lead.page if lead else 1), len(pages))
    page = pages[number - 1]
    with st.container(border=True, key="cropper"):
        st.html(markup.file_heading(file.name))
        with st.container():
            if len(file.signatures) > 1:
                _choices(case, file, zone, used)
            if len(pages) > 1:
                _pager(case, number, len(pages))
        st.caption("Drag a box round the signature.")
        chart = st.container()
        start = lead.box if lead and lead.page == number else None
        planned = _by_keyboard(case, f"{file.serial}-{number}", number, page, start)

        boxes = {n: each.box for n, each in enumerate(file.signatures, start=1) if each.page == number}
        marked = {n for n, each in enumerate(file.signatures, start=1) if each in used}
        key = f"drawing-{file.revision}"  # a new key is the only way to clear a selection
        chart.plotly_chart(
            figures.boxed_page(page, boxes, marked=marked, planned=planned),
            key=key,
            on_select=partial(_take_drag, case, number, key),
            selection_mode="box",
            config={"displayModeBar": False, "doubleClick": False, "showTips": False},
            alt=f"Page {number}, with a numbered box round each piece of handwriting",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Close", "close", on_click=case.open, args=(None,))
            if file.edited:
                st.button("Undo my changes", "undo", on_click=_undo, args=(case,), type="tertiary")


def _choices(case: Case, file: HeldFile, zone: str, used: list[Signature]) -> None:
    question, automatic = CHOICES[zone]
    paged = len(file.pages or ()) > 1
    labels = [f"{n} (page {each.page})" if paged else str(n) for n, each in enumerate(file.signatures, start=1)]
    marked = (label for label, each in zip(labels, file.signatures, strict=True) if each in used)
    current = next(marked, None) if file.chosen else automatic
    key = f"choice-{file.serial}"
    st.session_state[key] = None if file.refusal else current
    choose = partial(_choose, case, file.serial, key, labels)
    st.radio(question, [automatic, *labels], index=None, key=key, horizontal=True, on_change=choose)


def _pager(case: Case, number: int, count: int) -> None:
    st.session_state["turned-to"] = number
    st.selectbox(
        "Page",
        range(1, count + 1),
        key="turned-to",
        format_func=lambda each: f"Page {each} of {count}",
        label_visibility="collapsed",
        on_change=partial(_turn_page, case),
    )


def _by_keyboard(case: Case, key: str, number: int, page: Preview, start: Box | None) -> Box | None:
    """Returns the box that the sliders describe, while they are on show."""
    folder = st.expander("Or set the box with sliders", key="sliders", type="compact", on_change="rerun")
    if not folder.open:
        return None
    sides = (page.width, page.height)
    keys = [f"edges-{axis}-{key}" for axis in range(2)]
    for axis, side in enumerate(sides):
        ends = (start[axis] / side, (start[axis] + start[axis + 2]) / side) if start else (0.25, 0.75)
        st.session_state.setdefault(keys[axis], tuple(min(round(100 * end), 100) for end in ends))
        folder.slider(EDGES[axis], 0, 100, format="%d%%", key=keys[axis])
    folder.button(
        "Use this box", "use-box", type="primary", on_click=lambda: _draw(case, number, _planned(keys, sides))
    )
    return _planned(keys, sides)


def _planned(keys: list[str], sides: tuple[float, float]) -> Box:
    across, down = (
        [side * edge / 100 for edge in st.session_state[key]] for key, side in zip(keys, sides, strict=True)
    )
    return _box(across, down)


def _take_drag(case: Case, number: int, key: str) -> None:
    for drawn in st.session_state[key].selection.box[-1:]:
        _draw(case, number, _box(drawn["x"], drawn["y"]))


def _box(across: list[float], down: list[float]) -> Box:
    (left, right), (top, bottom) = sorted(map(round, across)), sorted(map(round, down))
    return left, top, right - left, bottom - top


def _draw(case: Case, number: int, box: Box) -> None:
    if file := case.opened:
        file.draw(number, box, alone=len(case.in_use(file) or ()) < 2)  # the rest of a sheet stays in use


def _choose(case: Case, serial: int, key: str, labels: list[str]) -> None:
    if file := case.file(serial):
        file.choose(dict(zip(labels, file.signatures, strict=False)).get(st.session_state[key]))


def _turn_page(case: Case) -> None:
    if case.opened:
        case.opened.page = st.session_state["turned-to"]


def _undo(case: Case) -> None:
    if case.opened:
        case.opened.reset()
