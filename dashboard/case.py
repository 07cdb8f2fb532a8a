"""One visitor's files and what the engine made of them. It lives in their session, and in no shared cache."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

import paraph
from paraph import notes
from paraph.acquisition import limits
from paraph.classification.methods import DEFAULT
from paraph.report import numbers
from paraph.result import Result
from paraph.samples import Sample, demo_set

from .held import HeldFile, Refusal, attempt

SYNTHETIC = "These signatures are synthetic: a program drew an invented name. The verdict is computed like any other."
REFERENCES, QUESTIONED = ZONES = "references", "questioned"

T = TypeVar("T")


@dataclass
class Case:
    """Whatever is derived is kept with the input that it came from, so that it is never stale and never redone."""

    references: tuple[HeldFile, ...] = ()
    questioned: HeldFile | None = None
    method: str = DEFAULT
    demo: str | None = None  # the name of the demo set that the files are from
    declined: dict[str, str] = field(default_factory=dict)  # by zone, why files of its last drop were not taken
    opened: HeldFile | None = None  # the one whose pages the visitor has asked to see
    _derived: dict[str, tuple[object, Any]] = field(default_factory=dict, repr=False)

    def load_demo(self, name: str) -> None:
        """Replace every file by the set's references and its first genuine signature."""
        demo = demo_set(name)
        self.clear()
        self.references, self.demo = tuple(map(HeldFile, demo.references)), name
        self.question(demo.genuine[0])

    def add_references(self, *files: Sample) -> None:
        """The very same file, dropped again, is not added."""
        self._leave_demo()
        held = {each.sample for each in self.references}
        new = self._admitted(REFERENCES, [file for file in dict.fromkeys(files) if file not in held])
        self.references = (*self.references, *map(HeldFile, new))

    def add_questioned(self, file: Sample) -> None:
        """The one before goes even if this one is declined, or its verdict would pass for this one's."""
        self._leave_demo()
        self.question(None)
        if self._admitted(QUESTIONED, [file]):
            self.question(file)

    def question(self, file: Sample | None) -> None:
        """Replace the questioned file, without leaving the demo."""
        self._forget(self.questioned, "outcome")
        self.questioned = HeldFile(file) if file else None

    def remove_reference(self, file: HeldFile) -> None:
        self.references = tuple(each for each in self.references if each is not file)
        self._forget(file, "signer", "outcome")

    def clear(self) -> None:
        self.references, self.questioned, self.demo, self.opened = (), None, None, None
        self.declined.clear()
        self._derived.clear()

    def dismiss(self, zone: str) -> None:
        self.declined.pop(zone, None)

    def toggle(self, file: HeldFile) -> None:
        """Show its pages, or fold them away. Those of the file that was open are not kept."""
        if self.opened:
            self.opened.forget_pages()
        self.opened = None if self.opened is file else file

    def read_references(self) -> None:
        """Search each file, but let go of the rest once they hold more handwriting than a check takes."""
        pieces = 0
        for index, file in enumerate(self.references):
            pieces += len(file.signatures)
            try:
                limits.check_pieces(pieces)
            except paraph.InputError as error:
                rest = self.references[index:]
                self.declined[REFERENCES] = _not_added([each.sample for each in rest], error)
                for each in rest:
                    self.remove_reference(each)
                return

    def pending(self) -> bool:
        """Whether `outcome` has work to do."""
        kept = self._derived.get("outcome")
        return bool(self.references and self.questioned) and (kept is None or kept[0] != self._inputs())

    def outcome(self) -> Result | Refusal | None:
        """None until there are both references and a questioned signature."""
        if not (self.references and (questioned := self.questioned)):
            return None
        return self._derive("outcome", self._inputs(), lambda: self._verify(questioned))

    def _admitted(self, zone: str, files: Sequence[Sample]) -> list[Sample]:
        """Those within the limits. The engine is given no bytes to count, and would see them only after decoding."""
        fitting, reasons = [], []
        for file in files:
            try:
                limits.check_file(len(file.data), name=file.name)
                fitting.append(file)
            except paraph.InputError as error:
                reasons.append(str(error))
        held = [each.sample for each in (*self.references, self.questioned) if each]
        try:
            limits.check_count(len(self.references) + (len(fitting) if zone == REFERENCES else 0))
            limits.check_bytes([file.data for file in (*held, *fitting)])
        except paraph.InputError as error:
            # None rather than those that fit: which to leave out is the visitor's choice.
            reasons.append(_not_added(fitting, error))
            fitting = []
        self.declined[zone] = " ".join(reasons)
        return fitting

    def _enrolment(self) -> object:
        return [file.revision for file in self.references], self.method

    def _inputs(self) -> object:
        return self._enrolment(), self.questioned and self.questioned.revision

    def _verify(self, questioned: HeldFile) -> Result | Refusal:
        if isinstance(document := questioned.document, Refusal):
            return document
        given = [file.document for file in self.references]
        usable = [each for each in given if not isinstance(each, Refusal)]
        skipped = [notes.skipped(paraph.InputError(each.message)) for each in given if isinstance(each, Refusal)]
        signer = self._derive("signer", self._enrolment(), lambda: paraph.enroll(usable, method=self.method))
        if isinstance(signer, Refusal):
            return Refusal(" ".join([*skipped, signer.message]))
        result = signer.verify(document)
        # As notes, these travel with the PDF.
        return replace(result, notes=(*result.notes, *skipped, *([SYNTHETIC] if self.demo else [])))

    def _derive(self, slot: str, inputs: object, compute: Callable[[], T]) -> T | Refusal:
        kept = self._derived.get(slot)
        if kept is None or kept[0] != inputs:
            kept = self._derived[slot] = (inputs, attempt(compute))
        return kept[1]

    def _forget(self, file: HeldFile | None, *slots: str) -> None:
        if self.opened is file:
            self.opened = None
        for slot in slots:
            self._derived.pop(slot, None)

    def _leave_demo(self) -> None:
        """A visitor's own file is never compared with synthetic ones."""
        if self.demo:
            self.clear()


def latest_result() -> Result | None:
    """The visitor's result now on show; None if there is none, or its input has changed. Never computes."""
    case = st.session_state.get("case")
    outcome = None if case is None or case.pending() else case.outcome()
    return outcome if isinstance(outcome, Result) else None


def _not_added(files: Sequence[Sample], error: paraph.InputError) -> str:
    names = ", ".join(file.name for file in files[:3]) + (", …" if len(files) > 3 else "")
    return f"{numbers.count(len(files), 'file')} could not be added ({names}). {error}"
