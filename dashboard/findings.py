"""The lower half of the check page: one `Result`."""

import streamlit as st

from paraph.report import pictures, rows, wording
from paraph.result import Result

from . import markup

CHIPS = {rows.WITHIN: "green", rows.OUTSIDE: "red", rows.MISSING: "red", rows.UNTESTED: "gray"}
TABLE_HEIGHT = 420  # pixels


def show(result: Result) -> None:
    """The verdict first, then pictures, then tables."""
    st.html(markup.verdict(result))
    with st.container(horizontal=True, vertical_alignment="center"):
        # The PDF is made on the click, away from the visitor's state, so it is bound to this very result.
        st.download_button(
            "Download the PDF report",
            result.to_pdf,
            file_name="paraph-report.pdf",
            mime="application/pdf",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        st.caption(wording.basis(result))

    left, right = st.columns(2, gap="medium")
    with left:
        _departures(result)
    if not wording.withheld(result):
        right.subheader("Strength of the evidence", anchor=False)
        right.html(markup.strength(result))
        st.subheader("What the evidence is made of", anchor=False)
        st.html(markup.parts(result))
        st.caption(wording.parts(result))
    _features(result)
    st.subheader("Limits", anchor=False)
    st.markdown("\n".join(f"- {limit}" for limit in wording.LIMITS))


def _departures(result: Result) -> None:
    st.subheader("Where it departs from the references", anchor=False)
    alt = "The questioned signature, coloured by how far each stroke departs from the references"
    st.html(markup.figure(pictures.departure_map(result), alt=alt, kind="p-large") + markup.departure_key())
    st.caption(wording.DEPARTURES)


def _features(result: Result) -> None:
    # Not an `st.fragment`: with fastReruns off, a click just after a fragment's run blanks the whole page.
    st.subheader("Feature by feature", anchor=False)
    st.text(wording.tests_summary(result))
    overlays = st.container()
    chosen = _table(result)
    st.caption(wording.COLUMNS)

    questioned = pictures.questioned_overlay(result, only=chosen)
    references = (
        markup.figure(jpeg, alt=f"Features of reference {number}", caption=f"{number}. {each.name}", kind="p-small")
        for number, (each, jpeg) in enumerate(
            zip(result.references, pictures.reference_overlays(result, only=chosen), strict=True), start=1
        )
    )
    left, right = overlays.columns(2)
    left.html(
        markup.figure(questioned, alt="Features of the questioned signature", caption="Questioned", kind="p-medium")
    )
    right.html(markup.gallery(references))
    overlays.caption(f"{wording.OVERLAYS} Choose a row to see its feature alone.")


def _table(result: Result) -> str | None:
    """Returns the name of the chosen row's feature."""
    table = [
        {
            "Feature": row.feature,
            "Property": row.property,
            "Outcome": [row.outcome],
            "Value": row.value,
            "Interval": row.interval,
            "Mean": row.mean,
            "Spread": row.spread,
            "Deviation": row.deviation,
            "Reference values": "  ".join(row.references),
        }
        for row in rows.feature_rows(result)
    ]
    figures = ("Value", "Interval", "Mean", "Spread", "Deviation")
    # Without a key, a table of other figures is another widget, so a selection never carries over to a new result.
    state = st.dataframe(
        table,
        height=TABLE_HEIGHT if len(table) > 11 else "content",
        hide_index=True,
        column_config={
            "Outcome": st.column_config.MultiselectColumn(options=list(CHIPS), color=list(CHIPS.values())),
            **dict.fromkeys(figures, st.column_config.TextColumn(alignment="right")),
        },
        on_select="rerun",
        selection_mode="single-row",
        alt="Each property of each feature, tested against the references",
    )
    return next((result.features[index].feature for index in state.selection.rows), None)
