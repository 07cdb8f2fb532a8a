"""The files that the page holds, each shown as the signatures in it or as the reason why there is none."""

import streamlit as st

from paraph.preprocessing.signature import Signature
from paraph.service.case import REFERENCES, Case
from paraph.service.held import HeldFile

from ..elements import markup
from . import cropper

CLOSE = ":material/close:"


def show(case: Case, zone: str) -> None:
    """What went wrong, then a card for each signature, then the file that is open.

    The empty places overwrite what has gone. Streamlit would clear it only after the slow work.
    """
    files = case.files(zone)
    refused = [(file, file.refusal.message) for file in files if file.refusal]
    with st.container(gap="xsmall") if refused or case.declined.get(zone) else st.empty():
        if message := case.declined.get(zone):
            with st.container(key=f"file-declined-{zone}", gap=None):
                st.html(markup.problem(message))
                st.button("Dismiss", f"remove-declined-{zone}", on_click=case.dismiss, args=(zone,), icon=CLOSE)
        for file, message in refused:
            with st.container(key=f"file-{file.serial}", gap=None):
                st.html(markup.problem(message))
                _buttons(case, file, str(file.serial), "Mark the signature yourself", kind="mark")
        st.empty()

    usable = [file for file in files if not file.refusal]
    large = zone != REFERENCES and len(usable) == 1
    with st.grid(1 if large else 3, min_column_width=130) if usable else st.empty():
        for file in usable:
            _cards(case, file, "p-medium" if large else "p-small")
        st.empty()

    if case.opened in files and case.opened.pages:
        cropper.show(case, case.opened, zone)
    else:
        st.empty()


def _cards(case: Case, file: HeldFile, size: str) -> None:
    used = case.in_use(file)
    if used is not None and len(used) > 1:  # a sheet
        for number, signature in enumerate(file.signatures, start=1):
            with st.container(key=f"file-{file.serial}-{number}", gap=None):
                _picture(file, signature, f"#{number} of {file.name}", size, unused=signature not in used)
                _buttons(case, file, f"{file.serial}-{number}", "Crop", piece=number - 1)
        return
    candidates = used or file.picked or file.signatures
    with st.container(key=f"file-{file.serial}", gap=None):
        if len(candidates) == 1:
            _picture(file, candidates[0], file.name, size, unused=used == [])
        elif file.unread:
            st.html(markup.blank("Reading…", caption=file.name, kind=size))
        else:
            st.html(markup.blank(f"Handwriting in {len(file.signatures)} places", caption=file.name, kind=size))
        _buttons(case, file, str(file.serial), "Choose" if len(file.signatures) > 1 else "Crop")


def _picture(file: HeldFile, signature: Signature, caption: str, size: str, *, unused: bool) -> None:
    alt = f"The signature found in {file.name}"
    tag = "Not used" if unused else ""
    st.html(markup.figure(file.thumbnails[signature], alt=alt, caption=caption, kind=size, tag=tag))


def _buttons(case: Case, file: HeldFile, key: str, crop: str, *, kind: str = "crop", piece: int | None = None) -> None:
    st.button("Remove", f"remove-{key}", on_click=_remove, args=(case, file.serial, piece), icon=CLOSE)
    if file.has_pages:
        st.button(
            crop, f"{kind}-{key}", on_click=case.open, args=(file.serial,), icon=":material/crop:", type="tertiary"
        )


def _remove(case: Case, serial: int, piece: int | None) -> None:
    if piece is None:
        case.remove(serial)
    elif (file := case.file(serial)) and case.in_use(file):  # or this click was on cards that have been renumbered
        file.discard(file.signatures[piece])
