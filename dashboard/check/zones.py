"""Where files come in: a drop zone and the camera, for the references and for the questioned signatures.

Both hand their files to the `Case` and are emptied, because Streamlit forgets a widget's files on a change of page.
"""

import streamlit as st

from paraph.samples import Sample
from paraph.service.case import QUESTIONED, ZONES, Case

from ..server import uploads
from ..server.privacy import release


def collect(case: Case) -> None:
    """Move what has come in into the case. Not a callback, which a second quick drop could cut short for good."""
    for zone in ZONES:
        for widget in (zone, _camera(zone)):
            if not (arrived := st.session_state.get(_key(widget))):
                continue
            files = arrived if isinstance(arrived, list) else [arrived]
            # The browser names a photo by the time in UTC, which says less than its role and number.
            photo = None if widget == zone else f"{zone.removesuffix('s')}-photo-{_arrivals(widget) + 1}.jpg"
            case.add(zone, [Sample(photo or upload.name, upload.getvalue()) for upload in files], uploads.missed())
            st.session_state[f"{widget}-arrivals"] = _arrivals(widget) + 1
            for upload in files:
                release(upload)
            if widget == _camera(QUESTIONED):
                _film(None)


def show(zone: str, label: str) -> None:
    """The drop zone, and the camera if it has been chosen."""
    filming = st.session_state.get("camera") == zone
    with st.container(gap="xxsmall"):
        # No `type`: that would judge a file by its extension.
        st.file_uploader(label, key=_key(zone), accept_multiple_files=True)
        st.button(
            "Close the camera" if filming else "Take a picture",
            key=f"use-camera-{zone}",
            type="tertiary",
            size="small",
            icon=":material/photo_camera:",
            on_click=_film,
            args=(None if filming else zone,),
        )
        # The browser asks for the camera as soon as the widget is on the page.
        if filming:
            advice = "Fill the frame with the signature, in good light."
            st.camera_input(advice, key=_key(_camera(zone)), resolution="1080p")


def _film(zone: str | None) -> None:
    """There is one camera, so only one zone has it."""
    st.session_state["camera"] = zone


def _camera(zone: str) -> str:
    return f"camera-{zone}"


def _arrivals(widget: str) -> int:
    return st.session_state.get(f"{widget}-arrivals", 0)


def _key(widget: str) -> str:
    """It changes after each arrival: a new key is the only way to empty the widget."""
    return f"{widget}-{_arrivals(widget)}"
