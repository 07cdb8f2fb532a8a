"""Each feature's tests as a table, under the signatures on which the chosen row's feature is drawn."""

import streamlit as st

from paraph import Result
from paraph.report import rows, wording
from paraph.service.exhibits import Exhibits

from ..elements import markup

CHIPS = {rows.WITHIN: "green", rows.OUTSIDE: "red", rows.MISSING: "red", rows.UNTESTED: "gray"}
TABLE_HEIGHT = 350  # pixels; leaves room on a laptop's screen for the pictures that a chosen row changes


def show(exhibits: Exhibits) -> None:
    """Not an `st.fragment`: with fastReruns off, a click just after a fragment's run blanks the whole page."""
    result = exhibits.result
    st.html(markup.paragraph(wording.tests_summary(result)))
    left, right = st.columns(2)
    st.caption("Choose a row to see its feature.")
    feature = result.features[_table(result)].feature
    st.caption(wording.COLUMNS)

    questioned, *references = exhibits.marked(feature)
    title = rows.feature_title(feature)
    alt = "The chosen feature on the questioned signature"
    left.html(markup.figure(questioned, alt=alt, caption=f"Questioned: {title}", kind="p-medium"))
    figures = (
        markup.figure(jpeg, alt=f"{title} on reference {number}", caption=f"{number}. {each.name}", kind="p-small")
        for number, (each, jpeg) in enumerate(zip(result.references, references, strict=True), start=1)
    )
    right.html(markup.gallery(figures))


def _table(result: Result) -> int:
    """Returns the index of the chosen row. Any cell chooses its row, so the arrow keys work too."""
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
        height=TABLE_HEIGHT if len(table) > 9 else "content",
        hide_index=True,
        column_config={
            "Outcome": st.column_config.MultiselectColumn(options=list(CHIPS), color=list(CHIPS.values())),
            **dict.fromkeys(figures, st.column_config.TextColumn(alignment="right")),
        },
        on_select="rerun",
        selection_mode="single-cell",
        alt="Each property of each feature, tested against the references",
    )
    return next((index for index, _ in state.selection.cells), 0)
