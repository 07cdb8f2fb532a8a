"""The topics of the model page. Each takes q, n and k, asks the engine, and shows plots with a sentence under each."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.classification.error_model import curves as error_curves
from paraph.classification.error_model import planning, predicted_error, property_error, threshold
from paraph.reading.limits import REFERENCES
from paraph.report.numbers import count, percent

from . import figures
from .controls import ASSUMED, LARGEST, PARAMETERS, TARGET, THRESHOLD, slider

NS, KS, QS = (PARAMETERS[key].values for key in "nkq")
TABLED = range(1, 11)  # the n and k of the thesis's Tables 3.4 and 3.5
THESIS_Q = 5.3  # its minimax choice for q up to 20 (4.4), for which it gives no n and k
THESIS_N, THESIS_K = 5, 1  # at which this model makes the same choice


def overview(q: float, n: int, k: int) -> None:
    curves = {
        "n": (n, error_curves.error_grid([q], NS, [k]), "More references help, but little beyond the first ten."),
        "k": (k, error_curves.error_grid([q], [n], KS), "More properties keep helping, if they are independent."),
        "q": (q, error_curves.error_grid(QS, [n], [k]), "Near q = 1, nothing tells an imitation from the real thing."),
    }
    for column, (key, (chosen, rates, sentence)) in zip(st.columns(3, gap="medium"), curves.items(), strict=True):
        figure = figures.error_rates(PARAMETERS[key].label, PARAMETERS[key].values, rates, chosen=chosen)
        _plot(column, f"Error against {key}", figure, sentence)
    st.caption(
        "The two kinds of error trade places in steps, because the number of failed tests allowed is a whole number."
    )


def one_test(q: float, n: int, k: int) -> None:
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    w, best = slider("model-w", THRESHOLD, left), threshold(q, n)
    right.button(
        f"Move w to the best for one test, {best:.2f}",
        key="model-best-w",
        on_click=st.session_state.update,
        args=[{"model-w": round(best, 2)}],
    )
    error, ws = property_error(q, n, w=w), np.array(THRESHOLD.values)
    deviations = figures.deviations_round(w)
    left, right = st.columns(2, gap="medium")
    _plot(
        left,
        "The two distributions",
        figures.distributions(deviations, *error_curves.densities(q, n, deviations), w=w),
        f"A value passes between the two upright lines. The shaded tails are the {percent(error.frr)} of genuine "
        f"values that fail, and the shaded middle is the {percent(error.far)} of imitated values that pass.",
    )
    single, together = (error_curves.error_by_threshold(q, n, tests, ws) for tests in (1, k))
    _plot(
        right,
        "Error as w moves",
        figures.error_by_threshold(ws, single, together, k=k, chosen=w),
        f"A wider interval refuses fewer genuine values and accepts more imitated ones. One test errs "
        f"{percent(error.aer)} on average here, and {percent(property_error(q, n).aer)} at best, where the two "
        "distributions cross. The other topics always use that best w.",
    )


def verdict(q: float, n: int, k: int) -> None:
    counts = error_curves.rejections(q, n, k)
    left, right = st.columns(2, gap="medium")
    _plot(
        left,
        "Probability of an imitation",
        figures.posterior(counts),
        f"Starting from even odds, each rejected property makes an imitation likelier. With up to {counts.allowed} of "
        f"{k} rejected a signature is accepted, and with more it is refused.",
    )
    _plot(
        right,
        "How many are rejected",
        figures.rejected(counts),
        "Genuine signatures fail some tests too. Whatever lies on the wrong side of the upright line is an error.",
    )
    st.table(
        [
            {
                "To be this sure": f"{certainty:.0%}",
                "That it is genuine": _rejected("at most", counts.most_for_genuine(certainty)),
                "That it is an imitation": _rejected("at least", counts.fewest_for_forged(certainty)),
            }
            for certainty in (0.9, 0.95, 0.99)
        ],
        hide_index=True,
    )


def table(q: float, n: int, k: int) -> None:
    ns, ks = sorted({*TABLED[1:], n}), sorted({*TABLED, k})
    left, right = st.columns(2, gap="medium")
    left.subheader("Average error, in percent", anchor=False)
    left.html(figures.error_table(ns, ks, error_curves.error_grid([q], ns, ks).aer[0], chosen=(n, k)))
    left.caption("A row for each n and a column for each k. At q = 1.6 and 1.4 this is the thesis's prediction.")
    surface = figures.error_surface(
        NS, KS, error_curves.error_grid([q], NS, KS).aer[0], chosen=(n, k, predicted_error(q, n, k).aer)
    )
    _plot(
        right,
        "The same as a surface",
        surface,
        "It soon levels off along n, but keeps falling along k. The dot is your n and k. Drag to turn.",
    )


def wrong_q(q: float, n: int, k: int) -> None:
    st.markdown(
        "A verifier is set up for a q that nobody knows beforehand, so the slider for q above plays no part here. "
        "The **cost** of a wrong q is what it adds to the average error, in percentage points."
    )
    left, right = st.columns(2, gap="medium")
    assumed, largest = slider("model-assumed", ASSUMED, left), slider("model-largest", LARGEST, right)
    costs = planning.wrong_q(n, k)
    safest, yours = costs.minimax(largest), costs.assuming(assumed, largest)
    st.info(
        f"With n = {n}, k = {k} and an actual q of up to {largest:g}, the safest (minimax) choice is "
        f"**q = {safest.q:g}**, which costs at most {_points(safest)}. Assuming {assumed:g} costs up to "
        f"{_points(yours)}, when the actual q is {yours.worst_at:g}."
    )
    left, right = st.columns(2, gap="medium")
    _plot(
        left,
        "Cost of every mistake",
        figures.cost_map(costs, largest, safest=safest.q),
        "Red is costly: at the top left the interval is too wide, at the bottom too narrow. The line is the safest q.",
    )
    _plot(
        right,
        "Cost of your choice",
        figures.cost_curves(costs, largest, {"Assumed": yours, "Safest": safest}),
        "The cost at each actual q. It can dip below 0: the best w for one test is not quite the best for several.",
    )
    left, right = st.columns(2, gap="medium")
    _plot(
        left,
        "Worst cost of each choice",
        figures.worst_costs(costs, largest, safest),
        "The safest choice is the lowest point. Any jump is where the number of failed tests allowed changes.",
    )
    _plot(
        right,
        "Safest choice for each bound",
        figures.safest_choices(LARGEST.values, [costs.minimax(each) for each in LARGEST.values], chosen=largest),
        "The q to assume, and its worst cost, when all that is known is how large the actual q can be.",
    )
    _beside_the_thesis(costs, n, k)


def _beside_the_thesis(costs: planning.WrongQ, n: int, k: int) -> None:
    bound = LARGEST.values[-1]
    reproduced, here = planning.wrong_q(THESIS_N, THESIS_K).minimax(bound), costs.minimax(bound)
    st.subheader("Beside the thesis", anchor=False)
    st.markdown(
        f"For q up to {bound:g} the thesis reports {THESIS_Q}, at a cost under 2 points, without saying for which n "
        f"and k. This model gives {reproduced.q:g}, at {_points(reproduced)}, for **a single property** and "
        f"{THESIS_N} references. For n = {n} and k = {k} it gives {here.q:g}, and {THESIS_Q} would cost up to "
        f"{_points(costs.assuming(THESIS_Q, bound))}. With many properties the choice is lower: clumsy imitations "
        "are then caught whatever is assumed, while a wide interval lets good ones through. With only a few it "
        "swings either way, because the number of failed tests allowed is a whole number."
    )
    st.button(
        f"Show the thesis's case: n = {THESIS_N}, k = {THESIS_K}",
        key="model-thesis",
        on_click=st.session_state.update,
        args=[{"n": THESIS_N, "k": THESIS_K, "model-assumed": THESIS_Q, "model-largest": bound}],
    )


def references_needed(q: float, n: int, k: int) -> None:
    target = slider("model-target", TARGET, st.columns(2)[0]) / 100
    needs = planning.needs(target, q=q, n=n, k=k)
    st.info(f"{_by_references(needs, target, k)}\n\n{_by_properties(needs, n)}")
    st.caption(
        "Take these as lower bounds for the statistical method. The model flatters it, most of all with few "
        "references, and says nothing of what the default method needs."
    )
    left, right = st.columns(2, gap="medium")
    _plot(
        left,
        "With more references",
        figures.approach("References, n", NS, error_curves.error_grid([q], NS, [k]), target, floor=needs.floor),
        f"References only pin down how the signer varies. The overlap with imitations remains: {percent(needs.floor)}.",
    )
    _plot(
        right,
        "With more properties",
        figures.approach("Properties, k", KS, error_curves.error_grid([q], [n], KS), target),
        "This has no floor, but real properties depend on each other, so a real verifier falls behind as k grows.",
    )


def _by_references(needs: planning.Needs, target: float, k: int) -> str:
    goal = f"{percent(target)} with {_properties(k)}"
    if needs.references:
        beyond = f" A check takes at most {REFERENCES}." if needs.references > REFERENCES else ""
        return f"**{count(needs.references, 'reference')}** are the fewest that reach {goal}.{beyond}"
    if needs.floor < target:
        return f"It takes **more than {planning.MOST_TRIED:,} references** to reach {goal}."
    return f"**No number of references** reaches {goal}: the error levels off at {percent(needs.floor)}."


def _by_properties(needs: planning.Needs, n: int) -> str:
    wanted = _properties(needs.properties) if needs.properties else f"more than {planning.MOST_TRIED:,} properties"
    return f"With the {n} references chosen above, it takes **{wanted}**."


def _properties(k: int) -> str:
    return "1 property" if k == 1 else f"{k} properties"


def _rejected(bound: str, number: int | None) -> str:
    if number is None:
        return "out of reach"
    return f"{bound} {number} rejected" if number else "none rejected"


def _points(assumption: planning.Assumption) -> str:
    return f"{100 * assumption.worst_cost:.1f} points"


def _plot(place: DeltaGenerator, title: str, figure: go.Figure, sentence: str) -> None:
    place.subheader(title, anchor=False)
    place.plotly_chart(figure, key=f"model-{title}", config={"displayModeBar": False, "scrollZoom": False}, alt=title)
    place.caption(sentence)


TOPICS: dict[str, Callable[[float, int, int], None]] = {
    "Predicted error": overview,
    "One test": one_test,
    "From tests to a verdict": verdict,
    "Table and surface": table,
    "A wrong q": wrong_q,
    "How many references?": references_needed,
}
