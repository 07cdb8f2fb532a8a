"""The check that is on the workbench: the visitor's latest or a demo case, with the chosen modules and their edits."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

import paraph
from paraph import Result
from paraph.check.notes import SYNTHETIC
from paraph.inspection import result_data
from paraph.modules import Modules
from paraph.preprocessing.document import Document
from paraph.preprocessing.signature import Signature
from paraph.report import numbers
from paraph.report.pictures import Jpeg
from paraph.samples import DEMO_CASES, demo_case
from paraph.service.held import afresh
from paraph.service.refusal import Refusal, attempt

from ..check.latest import latest_result
from ..elements import markup, saving, scripts
from ..elements.progress import working

DEMO = next(iter(DEMO_CASES))

_revisions = count()


class Bench:
    """One check with one choice of modules, and what has been worked out to show it."""

    def __init__(self, result: Result) -> None:
        self.history = [result]  # as the engine made it, then after each edit
        self.traced: dict[int | None, Any] = {}  # the stages of the signature that was last looked at
        self._changed()

    @property
    def result(self) -> Result:
        return self.history[-1]

    def edit(self, change: Callable[[Result], Result]) -> None:
        if isinstance(edited := attempt(lambda: change(self.result)), Refusal):
            self.refusal: Refusal | None = edited
        else:
            self.history.append(edited)
            self._changed()

    def undo(self, *, everything: bool) -> None:
        del self.history[1 if everything else max(len(self.history) - 1, 1) :]
        self._changed()

    def found_on(self, reference: int | None) -> list[dict[str, Any]]:
        """A signature's features, as in the JSON."""
        return (self.data["questioned"] if reference is None else self.data["references"][reference])["features"]

    def _changed(self) -> None:
        self.data = result_data(self.result)
        self.marked: dict[str, tuple[Jpeg, ...]] = {}  # the pictures of the feature that was last looked at
        self.refusal, self.revision = None, next(_revisions)


def bench_for(modules: Modules) -> Bench | Refusal | None:
    """None until `catch_up` has run. Never computes."""
    subject = _subject()
    return _benches().get(subject, {}).get(modules) if subject else None


def change(revision: int, do: Callable[[Bench], None]) -> None:
    """A callback. It is given no bench, since Streamlit would keep that; a click on an outdated one does nothing."""
    for benches in list(_benches().values()):
        for bench in benches.values():
            if isinstance(bench, Bench) and bench.revision == revision:
                do(bench)


def catch_up(modules: Modules) -> None:
    """Check the signature, then draw the page again."""
    with working("Checking the signature…"):
        if not (subject := _subject()):
            subject = st.session_state["workbench-demo"] = _demo()
        _benches()[subject] = {modules: attempt(lambda: Bench(_checked(subject, modules)))}
    st.rerun()


def heading(bench: Bench) -> None:
    """Whose check this is, and what can be taken away."""
    result = bench.result
    against = f"{result.questioned.name} against {numbers.count(len(result.references), 'reference')}."
    if _latest():
        story = markup.story("Your latest check", f"{against} {'Synthetic.' if SYNTHETIC in result.notes else ''}")
    else:
        story = markup.story("A synthetic example", f"{against} Check a signature, and it takes this one's place.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(story)
        st.button("Export the features as JSON", "workbench-json", icon=":material/download:")


def pick_signature(result: Result, label: str) -> int | None:
    """The index of a reference, or None for the questioned signature. A select box shows its options as text."""
    names = signature_names(result)
    index = names.index(st.selectbox(label, names, key="workbench-signature", persist_state="session"))
    return index - 1 if index else None


def signature_names(result: Result) -> list[str]:
    references = (f"Reference {number}: {each.name}" for number, each in enumerate(result.references, start=1))
    return [f"Questioned: {result.questioned.name}", *references]


def deliver(bench: Bench) -> None:
    """Hand the browser the file whose button has just been pressed."""
    saving.deliver(bench.result)
    if st.session_state.get("workbench-json"):
        script = scripts.download(json.dumps(bench.data).encode(), name="paraph-features.json", mime="application/json")
        st.html(script, unsafe_allow_javascript=True)


def _latest() -> Result | None:
    """Not while a question is open: checking one signature in one style would give the withheld verdict."""
    result = latest_result()
    return result if result and result.status in ("judged", "copy") else None


def _subject() -> Result | None:
    return _latest() or st.session_state.get("workbench-demo")


def _benches() -> WeakKeyDictionary[Result, dict[Modules, Bench | Refusal]]:
    """By the check that each came from, and weakly: removing a file on the check page removes it here too."""
    return st.session_state.setdefault("workbench-benches", WeakKeyDictionary())


def _demo() -> Result:
    demo = demo_case(DEMO)
    result = paraph.enroll([each.open() for each in demo.references]).verify(demo.questioned.open())
    return replace(result, notes=(*result.notes, SYNTHETIC))


def _checked(subject: Result, modules: Modules) -> Result:
    if modules == subject.modules:
        return replace(subject)  # a copy, or the bench would keep its own weak key alive
    signer = paraph.enroll(map(_document, subject.references), same_person=True, **vars(modules))
    result = signer.verify(_document(subject.questioned))
    if subject.copy_of and not result.copy_of:  # a step can hide the likeness, and it is a copy all the same
        result = result.withheld("copy", subject.notes[0], copy_of=subject.copy_of)
    # Notes on the files, such as which reference was left out, hold whatever the modules.
    own = (note for note in result.notes if note.code not in ("narrowed", "styles"))
    on_files = (note for note in subject.notes if note.code not in ("method", "turned"))
    return replace(result, notes=tuple(dict.fromkeys((*own, *on_files))), places=subject.places)


def _document(signature: Signature) -> Document:
    return Document.marked(afresh(signature))
