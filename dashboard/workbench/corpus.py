"""The chosen modules, measured on the demo sets or on an uploaded corpus (thesis 6.3)."""

from dataclasses import dataclass

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from paraph.evaluation import archive, corpus
from paraph.evaluation.corpus import Corpus, read_corpus
from paraph.evaluation.export import checks_csv
from paraph.modules import Modules
from paraph.reading.limits import MB
from paraph.report import numbers
from paraph.report.spreadsheet import ENCODING
from paraph.samples import DEMO_NAMES, Sample, demo_set
from paraph.service import room
from paraph.service.refusal import Refusal, attempt

from ..elements import markup, scripts
from ..elements.progress import step, working
from ..server.privacy import release
from . import figures, tables
from .run import MOST_CHECKS, MOST_REFERENCES, MOST_SECONDS, Measured, Run, demo_corpus

DEMOS, ZIP = "The demo sets", "A zip file"
SYNTHETIC = (
    "The demo sets are synthetic: a program drew them. They show how this page works, and figures measured on them "
    "say nothing about accuracy on real signatures."
)


@dataclass(eq=False)
class Upload:
    name: str
    content: Sample | Corpus | Refusal  # the zip file only until it has been unpacked


@dataclass(eq=False)
class Desk:
    """What the visitor has on this part of the page."""

    upload: Upload | None = None
    arrivals: int = 0  # in the drop zone's key: a new key is the only way to empty it
    plan: object = None  # the choices that `run` belongs to
    run: Run | Refusal | None = None


def show(modules: Modules) -> None:
    desk: Desk = st.session_state.setdefault("workbench-desk", Desk())
    _collect(desk)
    upper, lower = st.container(border=True), st.container()
    with upper:
        left, right = st.columns([3, 1], gap="medium")
        source = left.radio("Corpus", [DEMOS, ZIP], horizontal=True, key="workbench-source", persist_state="session")
        references = right.number_input(
            "References for each signer", 1, MOST_REFERENCES, 5, key="workbench-references", persist_state="session"
        )
        with st.container():
            names = _demos() if source == DEMOS else ()
            signers = _zip_file(desk.upload, desk.arrivals) if source == ZIP else ()
        plan = (names or desk.arrivals, source, references, modules)
        if plan != desk.plan:
            desk.plan, desk.run = plan, None
        with st.container(horizontal=True, vertical_alignment="center"):
            buttons = st.container(width="content")
            st.caption(
                f"A run makes at most {MOST_CHECKS:,} checks and works for at most {MOST_SECONDS // 60} minutes. "
                "It waits while you are on another view or page."
            )
        starting = _button(buttons, desk, ready=bool(names or signers))

    run = desk.run
    outcome = run.outcome if isinstance(run, Run) else run
    if isinstance(outcome, Refusal):
        lower.html(markup.problem(outcome.message))
    elif outcome and isinstance(run, Run):
        with lower.container():
            _findings(run, outcome, synthetic=source == DEMOS)
    else:
        lower.html(markup.hint("Running…" if run or starting else "Press Run, and the figures appear here."))

    if desk.upload and isinstance(zipped := desk.upload.content, Sample):
        with working("Unpacking the zip file…"):
            _unpack(desk.upload, zipped)
        st.rerun()
    if starting:
        for name in names:
            with working(f"Drawing the signatures of {name}…"):
                demo_set(name)  # which keeps them
        with working("Planning the run…"):
            desk.run = attempt(lambda: Run(signers or demo_corpus(names), references, modules))
        st.rerun()
    if isinstance(run, Run) and not run.outcome:
        _finish(run)


def _collect(desk: Desk) -> None:
    """Take a new zip file from the drop zone, or let go of the old one."""
    arrived = st.session_state.get(f"workbench-zip-{desk.arrivals}")
    if arrived or st.session_state.get("workbench-remove"):
        desk.upload = Upload(arrived.name, Sample(arrived.name, arrived.getvalue())) if arrived else None
        desk.arrivals += 1
    if arrived:
        release(arrived)


def _unpack(upload: Upload, zipped: Sample) -> None:
    def fitting() -> Corpus:
        room.check(archive.UNPACKED_BYTES, name=zipped.name)
        signers = read_corpus(zipped.open())
        room.take(upload, sum(len(data) for signer in signers for data in signer.contents.values()))
        return signers

    upload.content = attempt(fitting)


def _demos() -> tuple[str, ...]:
    picked = st.pills(
        "Signers",
        DEMO_NAMES,
        selection_mode="multi",
        default=DEMO_NAMES,
        key="workbench-demos",
        persist_state="session",
    )
    st.caption(SYNTHETIC)
    return tuple(name for name in DEMO_NAMES if name in picked)


def _zip_file(upload: Upload | None, arrivals: int) -> Corpus:
    st.file_uploader("A folder for each signer, with `genuine` and `forged` in it", key=f"workbench-zip-{arrivals}")
    st.caption(
        f"At most {st.get_option('server.maxUploadSize')} MB, or {archive.UNPACKED_BYTES // MB} MB unpacked, with "
        f"{corpus.SIGNERS} signers of {corpus.SIGNER_FILES} files each. It is read in memory, and stays there only "
        "until you remove it or leave."
    )
    content = upload.content if upload else None
    signers = content if isinstance(content, Corpus) else Corpus()
    with st.container(horizontal=True, vertical_alignment="center") if upload else st.empty():
        if isinstance(content, Refusal):
            st.html(markup.problem(content.message))
        elif upload:
            genuine, forged = (sum(len(getattr(each, label)) for each in signers) for label in corpus.LABELS)
            counts = f"{numbers.count(len(signers), 'signer')}, {genuine} genuine and {forged} forged signatures."
            st.html(markup.story(upload.name, counts if signers else "Unpacking…"))
        if upload:
            st.button("Remove", "workbench-remove", icon=":material/close:")
    return signers


def _button(place: DeltaGenerator, desk: Desk, *, ready: bool) -> bool:
    """Whether a run is to start."""
    if st.session_state.get("workbench-stop"):
        desk.run = None
    if isinstance(desk.run, Run) and not desk.run.outcome:
        place.button("Stop", "workbench-stop", icon=":material/stop:")
        return False
    done = isinstance(desk.run, Run) and isinstance(desk.run.outcome, Measured)
    return place.button(
        "Run", "workbench-run", type="primary", icon=":material/play_arrow:", disabled=done or not ready
    )


def _finish(run: Run) -> None:
    bar = st.empty()
    while not run.outcome:
        with step(bar, f"{len(run.checks):,} of {run.size:,} checks done…", len(run.checks) / run.size):
            run.advance()
    bar.empty()
    st.rerun()


def _findings(run: Run, found: Measured, *, synthetic: bool) -> None:
    summary = found.summary
    refused = f"{run.refused:,} could not be made; none of them counts as accepted." if run.refused else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        title = f"{numbers.count(run.size, 'check')} of {numbers.count(summary.signers, 'signer')}"
        st.html(markup.story(title, f"{refused} {'Synthetic: no measure of accuracy.' if synthetic else ''}"))
        if st.button("Download every check as CSV", "workbench-csv", icon=":material/download:"):
            data = checks_csv(run.checks).encode(ENCODING, errors="replace")
            st.html(scripts.download(data, name="paraph-checks.csv", mime="text/csv"), unsafe_allow_javascript=True)
    if found.omissions:
        st.html(markup.advice(found.omissions))
    st.html(tables.verdicts(summary))
    sentence = "Higher is more like the signer. The less the kinds overlap, the better the modules tell them apart."
    _plot(st.container(), "Scores", figures.score_histograms(found.histograms), sentence)
    if not (summary.skilled or summary.other):
        st.html(markup.hint("Error rates need impostors: add forgeries, or a second signer."))
        return

    st.subheader("Error rates", anchor=False)
    st.html(tables.rates(summary))
    st.caption(
        "FAR, FRR and their average are taken at score 0, with no inconclusive band. The equal error is at the "
        "threshold where they meet. Cllr is 0 for perfect ratios, and 1 for ratios that say nothing."
    )
    left, right = st.columns(2, gap="large")
    _plot(left, "ROC", figures.roc(found.curves), "Every threshold. Nearer the top left corner is better.")
    sentence = "The same, with small rates spread out. A curve along the edges means no overlap in these checks."
    _plot(right, "DET", figures.det(found.curves), sentence)

    kind = "skilled" if summary.skilled else "other"
    st.subheader("Errors per signer", anchor=False)
    st.html(tables.signers(found.signers, kind))
    st.caption(f"Against {figures.KINDS[kind].name.lower()}, the worst first. A few checks make a rough figure.")


def _plot(place: DeltaGenerator, title: str, figure: go.Figure, sentence: str) -> None:
    place.subheader(title, anchor=False)
    figures.plot(place, figure, key=title, alt=title)
    place.caption(sentence)
