"""Which feature matched which, and the analyst's edits (thesis 6.2)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from paraph import InputError, Result, edits
from paraph.inspection import matched_on, signature_on
from paraph.matching.common import kind_of
from paraph.report import marks, numbers, pictures, rows, wording
from paraph.report.stages import compared

from ..elements import markup, result_markup, saving
from ..elements.progress import working
from . import figures, tables
from .bench import Bench, change, pick_signature, signature_names
from .modules import use

NONE = "None: it is missing here"
UNMOVED = (
    "The default classifier compares strokes point by point. Its verdict does not rest on the table that you edit "
    "here, so an edit changes the statistics and leaves the verdict as it is."
)


def show(bench: Bench) -> None:
    result = bench.result
    st.html(result_markup.verdict(result))
    with st.container(gap="xsmall"):
        _bearing(result)
    if not result.matched:
        st.html(markup.hint("The references have none of the chosen features in common. Choose more features."))
        return

    st.subheader("What matched what", anchor=False)
    names = [each.name for each in result.matched]
    feature = st.selectbox(
        "Feature", names, format_func=rows.feature_title, key="workbench-feature", persist_state="session"
    )
    marked = bench.marked.get(feature)
    gallery = st.html(_gallery(result, feature, marked) if marked else markup.hint("Drawing…"))
    st.caption(marks.MEANINGS.get(kind_of(feature), ""))
    with st.expander("Every feature on every signature"):
        st.html(tables.pairings(bench))
        st.caption("Each number counts that signature's own features of the kind, as in the picture below.")

    st.subheader("Edit it", anchor=False)
    left, right = st.columns([3, 2], gap="medium")
    with right:
        reference = pick_signature(result, "On")
        candidates = [each for each in bench.found_on(reference) if each["kind"] == kind_of(feature)]
        _controls(bench, feature, reference, candidates)
    with left:
        picture = compared(signature_on(result, reference)).picture
        figure = figures.on_signature(picture, figures.candidates(candidates, feature))
        figures.plot(st.container(key="workbench-picture-edit"), figure, key="edit", alt="Each feature of this kind")

    st.subheader("The statistics", anchor=False)
    _tally(result, bench.history[0])
    st.html(tables.statistics(result, bench.history[0], feature))
    st.caption(f"{wording.COLUMNS} What an edit changed is shaded, with the first figure struck out.")
    _record(bench)
    if not marked:  # last, so that no old figure waits on the screen for it
        with working("Drawing…"):
            bench.marked = {feature: pictures.feature_overlays(result, feature)}
        gallery.html(_gallery(result, feature, bench.marked[feature]))


def _bearing(result: Result) -> None:
    """Whether edits can move this verdict."""
    if result.modules.classifier.reads == "strokes":
        st.html(markup.advice([UNMOVED]))
        st.button(
            "Use “statistical” to see edits move a verdict",
            "workbench-statistical",
            on_click=use,
            kwargs={"method": "statistical"},
            type="tertiary",
            icon=":material/arrow_forward:",
        )
    elif result.modules.classifier.reads == "decisive rows":
        st.caption("This verdict rests on the rows marked with a star, so only an edit of those can move it.")


def _gallery(result: Result, feature: str, marked: tuple[pictures.Jpeg, ...]) -> str:
    matched = next(each for each in result.matched if each.name == feature)
    cards = (
        markup.figure(jpeg, alt=f"{feature}. {name}", caption=name, kind="p-match", tag="" if found else "Missing")
        for name, found, jpeg in zip(
            signature_names(result), (matched.questioned, *matched.references), marked, strict=True
        )
    )
    return markup.gallery(cards)


def _controls(bench: Bench, feature: str, reference: int | None, candidates: list[dict[str, Any]]) -> None:
    # In each key, so that a field always starts from what is there now.
    about = f"{bench.revision}-{feature}-{reference}"
    found = matched_on(bench.result, reference)[feature]
    options = [*map(figures.candidate_name, candidates), NONE]
    now = next((each["index"] for each in candidates if each["matched"] == feature), len(candidates))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        index = options.index(st.selectbox("Pair it with", options, now, key=f"workbench-partner-{about}"))
        partner = None if options[index] == NONE else index
        re_pair = partial(edits.re_pair, feature=feature, index=partner, reference=reference)
        _edit_button(bench, "Re-pair", re_pair, disabled=index == now)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if found:
            name = st.selectbox("Property", list(found.properties), key=f"workbench-property-{feature}")
            key = f"workbench-value-{about}-{name}"
            st.number_input("Value", value=float(found.properties[name]), format="%.4f", key=key)
            _edit_button(bench, "Correct", partial(_correct, feature=feature, name=name, key=key, reference=reference))
    _edit_button(bench, "Exclude it on every signature", partial(edits.exclude, feature=feature))
    if bench.refusal:
        st.html(markup.problem(bench.refusal.message))
        bench.refusal = None


def _correct(result: Result, *, feature: str, name: str, key: str, reference: int | None) -> Result:
    """The value is read only now, because it may have been typed just before the click."""
    value, found = st.session_state[key], matched_on(result, reference)[feature]
    if found and value == found.properties[name]:
        raise InputError("That is its value already. Type another, then press Correct.")
    return edits.correct(result, feature, name, value, reference=reference)


def _edit_button(bench: Bench, label: str, edit: Callable[[Result], Result], *, disabled: bool = False) -> None:
    key, args = f"workbench-{label.split()[0].lower()}", (bench.revision, partial(Bench.edit, change=edit))
    st.button(label, key, on_click=change, args=args, disabled=disabled)


def _tally(result: Result, first: Result) -> None:
    with st.container(horizontal=True, key="workbench-tally"):
        for (label, now), before in zip(_figures(result).items(), _figures(first).values(), strict=True):
            was = (f"was {before}" if before != now else "unchanged") if result.edits else None
            st.metric(label, now, was, delta_color="off", delta_arrow="off", border=True)


def _figures(result: Result) -> dict[str, str]:
    tested = [row.passed for row in result.features if row.passed is not None]
    return {
        "Properties within": f"{sum(tested)} of {len(tested)}",
        "Likelihood ratio": numbers.ratio(result.log10_lr) if result.status == "judged" else numbers.ABSENT,
        "Verdict": wording.label(result),
    }


def _record(bench: Bench) -> None:
    st.subheader("Your edits", anchor=False)
    made = bench.result.edits
    st.html(markup.listed(made) if made else markup.paragraph("None so far. The report lists each one that you make."))
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, key, everything in (("Undo the last", "undo", False), ("Undo all", "undo-all", True)):
            args = (bench.revision, partial(Bench.undo, everything=everything))
            st.button(label, f"workbench-{key}", on_click=change, args=args, disabled=not made)
    saving.offer()
