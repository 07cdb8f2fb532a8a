"""The demo cases: the way in, the story, the visitor's guess and the truth."""

import streamlit as st

from paraph.samples import DEMO_CASES
from paraph.service.case import Case

from ..elements import markup

TRUTHS = {
    "genuine": "The signer wrote it.",
    "imitation": "It is a practised imitation.",
    "other person": "Someone else wrote it, in their own hand.",
}
GUESSES = {"The signer": True, "Someone else": False, "Just show me": None}


def offer(case: Case) -> None:
    """One click to a result. An example would replace the visitor's own files, so it waits until they are gone."""
    busy = bool(case.references or case.questioned) and not case.example
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Next example" if case.example else "See an example",
            "example",
            on_click=_start,
            args=(case, _following(case)),
            type="primary",
            disabled=busy,
            help="Delete your own files first." if busy else None,
        )
        st.menu_button(
            "More examples",
            DEMO_CASES,
            key="examples",
            format_func=lambda title: f"{title}: {DEMO_CASES[title].lower()}",
            on_click=lambda: _start(case, st.session_state["examples"]),
            disabled=busy,
        )
        st.toggle("Let me guess first", key="guessing", disabled=busy, persist_state="session")


def ask(case: Case) -> None:
    """In place of the result."""
    st.markdown("**Look at the signatures above. Who do you think wrote the questioned one?**")
    with st.container(horizontal=True):
        for label, guess in GUESSES.items():
            st.button(
                label,
                f"guess-{guess}",
                on_click=_answer,
                args=(case, guess),
                type="tertiary" if guess is None else "secondary",
            )


def reveal(case: Case) -> None:
    """What Paraph was not told, and the way on."""
    if not (case.example and (demo := case.example.demo)):
        return
    guess = case.example.guess
    remark = (
        ""
        if guess is None
        else "You guessed right."
        if guess == (demo.truth == "genuine")
        else "You guessed otherwise."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.story(demo.title, demo.story, truth=f"{TRUTHS[demo.truth]} {remark}"))
        st.button(
            "Next example", "next", on_click=_start, args=(case, _following(case)), icon=":material/arrow_forward:"
        )


def _following(case: Case) -> str:
    titles = list(DEMO_CASES)
    return titles[(titles.index(case.example.title) + 1) % len(titles)] if case.example else titles[0]


def _start(case: Case, title: str) -> None:
    case.start_example(title, guessing=st.session_state.get("guessing", False))


def _answer(case: Case, guess: bool | None) -> None:
    if case.example and case.example.guessing:
        case.example.guessing, case.example.guess = False, guess
        case.attention = "result"
