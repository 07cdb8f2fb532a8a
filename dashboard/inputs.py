"""The upper half of the check page: demo sets, the two drop zones and the files in them.

A drop zone hands its files to the `Case` and is emptied, because Streamlit forgets a zone's files on a change of page.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from paraph.report import numbers, pictures, wording
from paraph.samples import DEMO_NAMES, Sample, demo_set

from . import markup
from .case import Case, Refusal
from .privacy import release

FORMATS = "PNG, JPEG, TIFF, WebP or BMP"
CHOOSING = """
- Take them from a source you trust, such as an identity card, a bank's records or papers signed in front of you.
- Prefer ones from about the same date as the questioned signature. Age and illness change a hand.
- Use the same form of the name: initials cannot be compared with a full name.
- Compare pen with pen. People sign differently on a pad or a screen.
- Crop each picture to one signature, and keep it upright and sharp.
"""


def collect(case: Case) -> None:
    """Move what has been dropped into the case. Not a callback, which a second quick drop could cut short for good."""
    for zone, take in (("references", case.add_references), ("questioned", case.add_questioned)):
        if dropped := st.session_state.get(_key(zone)):
            uploads = dropped if isinstance(dropped, list) else [dropped]
            take(*(Sample(upload.name, upload.getvalue()) for upload in uploads))
            st.session_state[f"{zone}-drops"] = st.session_state.get(f"{zone}-drops", 0) + 1
            for upload in uploads:
                release(upload)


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
    _drop_zone("references", "Drop signatures known to be genuine here. Five or more work best.", many=True)
    if case.references:
        with st.grid(3, min_column_width=120, gap="xsmall"):
            for index, file in enumerate(case.references):
                _file(case, file, f"reference-{index}", "p-small", partial(case.remove_reference, file))
    with st.expander("Choosing references", type="compact"):
        st.markdown(CHOOSING)


def questioned(case: Case) -> None:
    """The second drop zone and its file."""
    st.header("2. Questioned signature", anchor=False)
    _drop_zone("questioned", "Drop the signature in doubt here.", many=False)
    if case.questioned:
        _file(case, case.questioned, "questioned", "p-medium", case.remove_questioned)
    if case.demo:
        _demo_choices(case, case.demo)


def options(case: Case) -> None:
    """The way to delete everything, and the method folded away."""
    words, buttons = st.columns(2, vertical_alignment="center")
    words.caption(
        f"Use {FORMATS} files. They are held in the server's memory for your visit only, and are never saved or logged."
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


def _drop_zone(zone: str, label: str, *, many: bool) -> None:
    # No `type`: that would judge a file by its extension.
    st.file_uploader(label, key=_key(zone), accept_multiple_files=many)


def _key(zone: str) -> str:
    """It changes after each drop: a new key is the only way to empty a zone."""
    return f"{zone}-{st.session_state.get(f'{zone}-drops', 0)}"


def _file(case: Case, file: Sample, key: str, size: str, remove: Callable[[], None]) -> None:
    document = case.document(file)
    with st.container(key=f"file-{key}", gap=None):
        if isinstance(document, Refusal):
            st.html(markup.problem(document.message))
        else:
            jpeg = pictures.plain(document.signatures[0])
            st.html(markup.figure(jpeg, alt=f"The signature found in {file.name}", caption=file.name, kind=size))
        st.button("Remove", key=f"remove-{key}", icon=":material/close:", on_click=remove)


def _demo_choices(case: Case, name: str) -> None:
    demo = demo_set(name)
    files = {
        f"{kind} {number}": file
        for kind, samples in (("Genuine", demo.genuine), ("Imitation", demo.imitations))
        for number, file in enumerate(samples, start=1)
    }
    st.session_state["sample"] = next((label for label, file in files.items() if file == case.questioned), None)
    st.pills(
        "Try another from this set",
        files,
        key="sample",
        required=True,
        wrap=True,
        on_change=lambda: setattr(case, "questioned", files[st.session_state["sample"]]),
    )
