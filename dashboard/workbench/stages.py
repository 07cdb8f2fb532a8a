"""One signature, stage by stage, with what was found on it drawn on top."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from paraph.inspection import signature_data, signature_on
from paraph.modules import Modules
from paraph.preprocessing.scanning_circle import control_points
from paraph.preprocessing.signature import Signature, coordinates
from paraph.report.stages import Stage, stages_of

from ..elements import markup
from ..elements.progress import working
from . import figures
from .bench import Bench, pick_signature

SKELETON, CIRCLES = "Skeleton", "Control points"
OVERLAYS = {  # and the kinds of feature that each draws, from the bottom up
    SKELETON: (),
    "Strokes": ("stroke",),
    "Envelopes": ("upper envelope", "lower envelope"),
    "Loops": ("loop",),
    "Baselines": ("baseline",),
    "Junctions": ("junction",),
    "Ends": ("endpoint",),
    CIRCLES: (),
}


@dataclass(frozen=True, eq=False)
class Layers:
    """All that can be drawn on one frame."""

    skeleton: np.ndarray
    circles: list[np.ndarray]
    features: list[dict[str, Any]]


def show(bench: Bench) -> None:
    modules = bench.result.modules
    reference = pick_signature(bench.result, "Signature")
    signature = signature_on(bench.result, reference)
    if reference not in bench.traced:
        st.html(markup.hint("Drawing each stage…"))  # in the place of the old picture
        with working("Drawing each stage…"):
            bench.traced = {reference: _traced(signature, modules)}
        st.rerun()

    stages, layers = bench.traced[reference]
    with st.container():
        names = [stage.name for stage in stages]
        # With the steps in its key: other steps make other stages.
        key = "-".join(["workbench-stage", *modules.to_dict()["steps"]])
        name = st.pills("Stage", names, default=names[-1], required=True, key=key, persist_state="session")
        stage = stages[names.index(name)]
        picture = st.container(key="workbench-picture")
        chosen = st.pills(
            "Overlays",
            list(OVERLAYS),
            selection_mode="multi",
            default=["Baselines", "Loops", "Ends"],
            key="workbench-overlays",
            persist_state="session",
            disabled=not stage.signature,
        )
        traces, remark = [], "Overlays begin at the next stage."
        if stage.signature:
            drawn = layers[stage.signature]
            features = bench.found_on(reference) if stage.signature is signature else drawn.features
            kinds = [kind for overlay, own in OVERLAYS.items() if overlay in chosen for kind in own]
            traces = [
                *([figures.skeleton(drawn.skeleton)] if SKELETON in chosen else []),
                *(figures.circles(drawn.circles) if CIRCLES in chosen else []),
                *figures.features([each for kind in kinds for each in features if each["kind"] == kind]),
            ]
            absent = [kind for kind in kinds if all(each["kind"] != kind for each in features)]
            remark = "Point at a mark, or tap it, for its values."
            remark += f" Not found, or not among the chosen features: {', '.join(absent)}." if absent else ""
        figures.plot(picture, figures.on_signature(stage.picture, traces), key="stage", alt=stage.meaning)
        st.caption(f"**{stage.name}.** {stage.meaning} {remark}")


def _traced(signature: Signature, modules: Modules) -> tuple[tuple[Stage, ...], dict[Signature, Layers]]:
    """Everything at once, so that changing the stage or an overlay computes nothing."""
    stages = stages_of(signature, modules)
    frames = dict.fromkeys(stage.signature for stage in stages if stage.signature)
    return stages, {frame: _layers(frame, modules) for frame in frames}


def _layers(frame: Signature, modules: Modules) -> Layers:
    features = signature_data(frame, modules)["features"]
    return Layers(coordinates(frame.skeleton), control_points(frame.ink, frame.mask), features)
