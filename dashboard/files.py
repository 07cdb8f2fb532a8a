"""The files that the page holds, each shown as the signatures in it or as the reason why there is none."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.preprocessing.signature import Signature
from paraph.report import pictures

from . import chooser, markup
from .case import QUESTIONED, REFERENCES, Case
from .held import HeldFile, Refusal

SEARCHING = "Looking for signatures…"


def references(case: Case) -> None:
    """The files with one signature side by side, then each sheet or letter by itself."""
    with st.spinner(SEARCHING):
        case.read_references()
    _declined(case, REFERENCES)
    keyed = {file: f"reference-{index}" for index, file in enumerate(case.references)}
    if singles := [file for file in keyed if len(file.signatures) < 2]:
        with _grid():
            for file in singles:
                _single(case, file, keyed[file], "p-small", partial(case.remove_reference, file))
        if case.opened in singles:
            _reference_pages(case.opened)
    for file, key in keyed.items():
        if file not in singles:
            _sheet(case, file, key)


def questioned(case: Case) -> DeltaGenerator | None:
    """Returns the place for its page, if that is on show. The page has to wait for the verdict, whose box it marks."""
    _declined(case, QUESTIONED)
    if not (file := case.questioned):
        return None
    with st.spinner(SEARCHING):
        folded = file.is_crop or not file.has_pages
    on_show = not folded or case.opened is file
    top, place = st.container(), st.container()
    if st.session_state.get("pages-of") != file.serial:
        # Emptied first, or the last file's page would stay on show under this one's name during the slow work.
        st.session_state["pages-of"] = file.serial
        place = place.empty()
        if on_show:
            place.caption("Opening the page…")
    with top:
        if folded:
            _single(case, file, QUESTIONED, "p-medium", partial(case.question, None))
        else:
            _heading(file, QUESTIONED, file.name, partial(case.question, None))
        if on_show:
            chooser.choices(file, QUESTIONED)
    return place if on_show else None


def _declined(case: Case, zone: str) -> None:
    if message := case.declined.get(zone):
        with st.container(key=f"file-declined-{zone}", gap=None):
            st.html(markup.problem(message))
            _remove_button(f"declined-{zone}", partial(case.dismiss, zone), label="Dismiss")


def _single(case: Case, file: HeldFile, key: str, size: str, remove: Callable[[], None]) -> None:
    document = file.document
    with st.container(key=f"file-{key}", gap=None):
        if isinstance(document, Refusal):
            st.html(markup.problem(document.message))
        else:
            _picture(document.signatures[0], file.name, size)
        _remove_button(key, remove)
        if file.has_pages:
            label = "Hide the page" if case.opened is file else "Draw a box"
            st.button(label, key=f"crop-{key}", icon=":material/crop:", on_click=case.toggle, args=(file,))


def _sheet(case: Case, file: HeldFile, key: str) -> None:
    title = f"{file.name}: handwriting in {len(file.signatures)} places"
    _heading(file, key, title, partial(case.remove_reference, file))
    with _grid():
        for number, signature in enumerate(file.signatures, start=1):
            offered = not isinstance(file.document, Refusal) and signature in file.document.signatures
            with st.container(key=f"file-{key}-{number}", gap=None):
                caption, kind = (f"#{number}", "") if offered else (f"#{number}, not used", "p-unused")
                _picture(signature, caption, f"p-small {kind}")
                _remove_button(f"{key}-{number}", partial(file.discard, signature))
    label = "Hide the page" if case.opened is file else "Choose or draw the signature"
    st.button(label, key=f"open-{key}", type="tertiary", icon=":material/crop:", on_click=case.toggle, args=(file,))
    if case.opened is file:
        _reference_pages(file)


def _reference_pages(file: HeldFile) -> None:
    with st.container(border=True):
        st.text(file.name)
        with st.container():
            chooser.choices(file, REFERENCES)
        chooser.page(file, REFERENCES)


def _heading(file: HeldFile, key: str, title: str, remove: Callable[[], None]) -> None:
    with st.container(key=f"file-{key}", gap="xsmall"):
        st.html(markup.file_heading(title))
        _remove_button(key, remove)
        if isinstance(file.document, Refusal):
            st.html(markup.problem(file.document.message))


def _picture(signature: Signature, caption: str, kind: str) -> None:
    alt = f"A signature found in {signature.name}"
    st.html(markup.figure(pictures.plain(signature), alt=alt, caption=caption, kind=kind))


def _remove_button(key: str, remove: Callable[[], None], *, label: str = "Remove") -> None:
    st.button(label, key=f"remove-{key}", icon=":material/close:", on_click=remove)


def _grid() -> DeltaGenerator:
    return st.grid(3, min_column_width=120, gap="xsmall")
