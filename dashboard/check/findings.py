"""The third step of the check page: the verdict first, then pictures, then tables."""

import streamlit as st

from paraph import Result
from paraph.report import wording
from paraph.service.case import Case
from paraph.service.exhibits import Exhibits
from paraph.service.refusal import Refusal

from ..elements import markup, result_markup, saving
from . import examples, feature_table


def show(case: Case) -> None:
    """Whatever stands for a missing result takes the result's very place, so that the old one goes at once."""
    if len(case.questioned) > 1 and case.references:
        _overview(case)
    else:
        st.empty()
    outcome = case.outcome(case.shown)
    if outcome is None:
        st.html(markup.hint(_missing(case)))
    elif isinstance(outcome, Refusal):
        st.html(markup.problem(outcome.message))
    elif case.example and case.example.guessing:
        with st.container(key="question"):
            examples.ask(case)
    else:
        with st.container(key="result"):
            examples.reveal(case)
            _result(case, outcome)


def _missing(case: Case) -> str:
    if case.example or (case.references and case.shown):
        return "Comparing the signatures…"
    if case.references:
        return "Now add the questioned signature."
    if case.questioned:
        return "Now add at least one signature known to be genuine."
    return "The result appears here as soon as both are in."


def _overview(case: Case) -> None:
    with st.grid(min_column_width=230, gap="xsmall"):
        for file in case.questioned:
            state = "shown" if file is case.shown else "other"
            with st.container(key=f"summary-{state}-{file.serial}", horizontal=True, vertical_alignment="center"):
                st.html(result_markup.summary(file.name, case.result(file), refused=bool(case.outcome(file))))
                label = "Shown" if file is case.shown else "Show"
                st.button(label, f"show-{file.serial}", on_click=case.show, args=(file.serial,), type="tertiary")
        st.empty()  # overwrites a removed file's verdict


def _result(case: Case, exhibits: Exhibits) -> None:
    result, weighed = exhibits.result, exhibits.result.status == "judged"
    st.html(result_markup.verdict(result, case.shown.signatures if case.shown else ()))
    if result.status == "unconfirmed_style":
        st.button("All the references are the same person's", "vouch", on_click=case.vouch, icon=":material/check:")
    else:
        st.empty()
    left, right = st.columns(2, gap="large")
    if weighed:
        left.subheader("The main reasons", anchor=False)
        left.html(result_markup.reasons(result))
    with right if weighed else left:
        st.subheader("What to do next", anchor=False)
        st.html(markup.listed(wording.next_steps(result)))
        saving.offer()
    if result.awaits_choice:
        return  # pictures of one candidate would pass for the signature in doubt
    if weighed:
        _strength(result)
    _pictures(exhibits)

    st.subheader("In detail", anchor=False)
    if weighed:
        with st.expander("What the evidence is made of"):
            st.html(result_markup.parts(result))
            st.caption(wording.parts(result))
    if (folder := st.expander("Feature by feature", key="features", on_change="rerun")).open:
        with folder:
            feature_table.show(exhibits)
    limits = [wording.basis(result), f"Model: {result.model}.", *wording.LIMITS]
    st.expander("The limits of this check").html(markup.listed(limits))


def _strength(result: Result) -> None:
    st.subheader("How sure is this?", anchor=False)
    left, right = st.columns(2, gap="large")
    left.html(result_markup.scale(result))
    right.html(result_markup.strength(result))


def _pictures(exhibits: Exhibits) -> None:
    st.subheader("A closer look", anchor=False)
    left, right = st.columns(2, gap="large")
    alt = "The questioned signature, coloured by how far each stroke departs from the references"
    left.html(markup.figure(exhibits.departures, alt=alt, kind="p-large") + result_markup.departure_key())
    left.caption(wording.departures_caption(exhibits.result))
    alt = "The questioned signature laid over the nearest reference"
    right.html(markup.figure(exhibits.overlay, alt=alt, kind="p-large") + result_markup.overlay_key(exhibits.result))
    right.caption(f"Laid over the reference most like it. {wording.OVERLAID}")

    left, right = st.columns(2, gap="large")
    alt = "The questioned signature, with a numbered box round each place that differs most"
    left.html(markup.figure(exhibits.places, alt=alt, kind="p-large"))
    left.caption(wording.DETAILS)
    right.html(result_markup.details(exhibits.result, exhibits.details))
