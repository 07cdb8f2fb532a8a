"""The workbench: a check taken apart, with any of the modules, and those modules run over a corpus."""

import streamlit as st

from paraph.dashboard.elements import markup
from paraph.dashboard.workbench import corpus, matches, stages
from paraph.dashboard.workbench.bench import Bench, bench_for, catch_up, deliver, heading
from paraph.dashboard.workbench.modules import choose
from paraph.service.refusal import Refusal

CASE_VIEWS = {"Stages": stages.show, "Matches and edits": matches.show}
CORPUS = "Corpus"
VIEWS = [*CASE_VIEWS, CORPUS]

st.title("Workbench", anchor=False)
st.html(markup.lead("Take a check apart, change what it found, and measure any choice of modules on a corpus."))
modules = choose()
with st.container(key="workbench-views"):
    view = st.segmented_control(
        "View",
        VIEWS,
        default="Stages",
        required=True,
        key="workbench-view",
        persist_state="session",
        label_visibility="collapsed",
    )

# Each view has its own place, and the others are overwritten: Streamlit would clear them only after the slow work.
bench = None if isinstance(modules, Refusal) else bench_for(modules)
on_show = view if view == CORPUS or isinstance(bench, Bench) else None
places = {each: st.container() if each == on_show else st.empty() for each in VIEWS}

if isinstance(modules, Refusal):
    places[view].html(markup.problem(modules.message))
elif view == CORPUS:
    with places[view]:
        corpus.show(modules)
elif bench is None:
    places[view].html(markup.hint("Checking the signature with these modules…"))
    catch_up(modules)
elif isinstance(bench, Refusal):
    places[view].html(markup.problem(bench.message))
else:
    with places[view]:
        heading(bench)
        CASE_VIEWS[view](bench)
    deliver(bench)
