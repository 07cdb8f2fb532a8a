"""The workbench: a check taken apart, with any of the modules, and those modules run over a corpus."""

import streamlit as st

from paraph.dashboard import (
    markup,
    workbench_case,
    workbench_corpus,
    workbench_matches,
    workbench_modules,
    workbench_stages,
)
from paraph.dashboard.held import Refusal

CASE_VIEWS = {"Stages": workbench_stages.show, "Matches and edits": workbench_matches.show}
CORPUS = "Corpus"
VIEWS = [*CASE_VIEWS, CORPUS]

st.title("Workbench", anchor=False)
st.html(markup.lead("Take a check apart, change what it found, and measure any choice of modules on a corpus."))
modules = workbench_modules.choose()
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
bench = None if isinstance(modules, Refusal) else workbench_case.bench_for(modules)
on_show = view if view == CORPUS or isinstance(bench, workbench_case.Bench) else None
places = {each: st.container() if each == on_show else st.empty() for each in VIEWS}

if isinstance(modules, Refusal):
    places[view].html(markup.problem(modules.message))
elif view == CORPUS:
    with places[view]:
        workbench_corpus.show(modules)
elif bench is None:
    places[view].html(markup.hint("Checking the signature with these modules…"))
    workbench_case.catch_up(modules)
elif isinstance(bench, Refusal):
    places[view].html(markup.problem(bench.message))
else:
    with places[view]:
        workbench_case.heading(bench)
        CASE_VIEWS[view](bench)
    workbench_case.deliver(bench)
