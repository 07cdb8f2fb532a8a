"""One visitor's files and what the engine made of them. It lives in their session, and in no shared cache."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, TypeVar

import paraph
from paraph.classification.methods import DEFAULT
from paraph.preprocessing.document import Document, read_document
from paraph.result import Result
from paraph.samples import Sample, demo_set

SYNTHETIC = "These signatures are synthetic: a program drew an invented name. The verdict is computed like any other."

T = TypeVar("T")


@dataclass(frozen=True)
class Refusal:
    """The message of an InputError. The error itself would keep the decoded pixels alive through its traceback."""

    message: str


@dataclass
class Case:
    """Whatever is derived is kept with the input that it came from, so that it is never stale and never redone."""

    references: tuple[Sample, ...] = ()
    questioned: Sample | None = None
    method: str = DEFAULT
    demo: str | None = None  # the name of the demo set that the files are from
    _derived: dict[Hashable, tuple[object, Any]] = field(default_factory=dict, repr=False)

    def load_demo(self, name: str) -> None:
        """Replace every file by the set's references and its first genuine signature."""
        demo = demo_set(name)
        self.clear()
        self.references, self.questioned, self.demo = demo.references, demo.genuine[0], name

    def add_references(self, *files: Sample) -> None:
        """The very same file, dropped again, is not added."""
        self._leave_demo()
        self.references = tuple(dict.fromkeys((*self.references, *files)))

    def add_questioned(self, file: Sample) -> None:
        """It replaces the one before."""
        self._leave_demo()
        self.remove_questioned()
        self.questioned = file

    def remove_reference(self, file: Sample) -> None:
        self.references = tuple(each for each in self.references if each != file)
        self._forget(file, "signer", "outcome")

    def remove_questioned(self) -> None:
        self._forget(self.questioned, "outcome")
        self.questioned = None

    def clear(self) -> None:
        self.references, self.questioned, self.demo = (), None, None
        self._derived.clear()

    def document(self, file: Sample) -> Document | Refusal:
        """The handwriting as it is found in `file`."""
        return self._derive(file, None, lambda: read_document(file.open(), name=file.name))

    def pending(self) -> bool:
        """Whether `outcome` has work to do."""
        kept = self._derived.get("outcome")
        return bool(self.references and self.questioned) and (kept is None or kept[0] != self._inputs())

    def outcome(self) -> Result | Refusal | None:
        """None until there are both references and a questioned signature."""
        if not (self.references and (questioned := self.questioned)):
            return None
        return self._derive("outcome", self._inputs(), lambda: self._verify(questioned))

    def _inputs(self) -> object:
        return self.references, self.method, self.questioned

    def _verify(self, questioned: Sample) -> Result | Refusal:
        signer = self._derive(
            "signer",
            (self.references, self.method),
            lambda: paraph.enroll(map(self._source, self.references), method=self.method),
        )
        if isinstance(signer, Refusal):
            return signer
        result = signer.verify(self._source(questioned))
        # As a note, the warning travels with the PDF.
        return replace(result, notes=(SYNTHETIC, *result.notes)) if self.demo else result

    def _source(self, file: Sample) -> Document | BytesIO:
        """A file is decoded once. An unusable one is handed over as it is, for the engine to say what follows."""
        document = self.document(file)
        return file.open() if isinstance(document, Refusal) else document

    def _derive(self, slot: Hashable, inputs: object, compute: Callable[[], T]) -> T | Refusal:
        kept = self._derived.get(slot)
        if kept is None or kept[0] != inputs:
            try:
                kept = (inputs, compute())
            except paraph.InputError as error:
                kept = (inputs, Refusal(str(error)))
            self._derived[slot] = kept
        return kept[1]

    def _forget(self, *slots: Hashable) -> None:
        for slot in slots:
            self._derived.pop(slot, None)

    def _leave_demo(self) -> None:
        """A visitor's own file is never compared with synthetic ones."""
        if self.demo:
            self.clear()
