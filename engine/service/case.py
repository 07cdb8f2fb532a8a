"""One visitor's files and what the engine made of them. It lives in their session, and in no shared cache."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..chain import Signer
from ..check.result import Result
from ..errors import InputError
from ..preprocessing.signature import Signature
from ..reading import limits
from ..report import numbers
from ..samples import DemoCase, Sample
from . import room
from .exhibits import Exhibits
from .held import HeldFile
from .refusal import Refusal

REFERENCES, QUESTIONED = ZONES = "references", "questioned"
MOST_QUESTIONED = 12  # files; judgement: what can be taken in at a glance. `paraph batch` is for more


@dataclass
class Example:
    """A demo case in place of the visitor's own files."""

    title: str
    guessing: bool  # whether the answer is still held back
    guess: bool | None = None  # that it is genuine
    demo: DemoCase | None = None  # None until it has been drawn


class Case:
    """Nothing here computes: `work.steps` lists what is left to do, and hands in what comes of it.

    Whatever is derived is kept with the revisions that it came from, so that it is never stale and never redone.
    A view names a file by its serial number: a callback that held the file would keep it in memory after its removal.
    """

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.references: tuple[HeldFile, ...] = ()
        self.questioned: tuple[HeldFile, ...] = ()
        self.shown: HeldFile | None = None  # the questioned file whose result is on show
        self.opened: HeldFile | None = None  # the file whose pages are on show
        self.example: Example | None = None
        self.attention: str | None = None  # the key of the container to scroll to, once the work is done
        self.declined: dict[str, str] = {}  # by zone, why files of its last drop were not taken
        self._vouched: object = None  # the references, as they were when the visitor vouched for them
        self._signer: dict[object, Signer | Refusal] = {}
        self._outcomes: dict[object, Exhibits | Refusal] = {}

    def start_example(self, title: str, *, guessing: bool) -> None:
        self.clear()
        self.example, self.attention = Example(title, guessing), "promise" if guessing else "result"

    def add(self, zone: str, files: Iterable[Sample], mishaps: Sequence[str] = ()) -> None:
        """A visitor's own files, which are never compared with synthetic ones. The very same file is added once.

        `mishaps` tell of other files, which did not get this far.
        """
        if self.example:
            self.clear()
        self.hold(zone, self._admitted(zone, list(dict.fromkeys(files)), mishaps))

    def hold(self, zone: str, files: Sequence[Sample]) -> None:
        new = tuple(map(HeldFile, files))
        if zone == REFERENCES:
            self.references += new
        elif new:
            self.questioned, self.shown = self.questioned + new, new[0]

    def remove(self, serial: int) -> None:
        self.references = tuple(each for each in self.references if each.serial != serial)
        self.questioned = tuple(each for each in self.questioned if each.serial != serial)
        if self.shown not in self.questioned:
            self.shown = next(iter(self.questioned), None)
        if self.opened and self.opened.serial == serial:
            self.opened = None
        self._prune()

    def decline(self, zone: str, files: Sequence[HeldFile], error: InputError) -> None:
        """Let go of files that turn out to be past a limit."""
        self.declined[zone] = _not_added([each.sample for each in files], error)
        for each in files:
            self.remove(each.serial)

    def dismiss(self, zone: str) -> None:
        self.declined.pop(zone, None)

    def show(self, serial: int) -> None:
        self.shown = self.file(serial) or self.shown

    def open(self, serial: int | None) -> None:
        """Show this file's pages, or no file's. Those of the file that was open are not kept."""
        file = self.file(serial)
        if self.opened and self.opened is not file:
            self.opened.pages = None
        self.opened, self.attention = file, "cropper" if file else None

    def go_to_result(self) -> None:
        self.attention = "verdicts"

    def vouch(self) -> None:
        """The visitor says that the references are all one person's. That lapses with any change to them."""
        self._vouched = self._revisions()

    @property
    def same_person(self) -> bool:
        return self._vouched == self._revisions()

    def files(self, zone: str) -> tuple[HeldFile, ...]:
        return self.references if zone == REFERENCES else self.questioned

    def file(self, serial: int | None) -> HeldFile | None:
        return next((each for each in (*self.references, *self.questioned) if each.serial == serial), None)

    @property
    def signer(self) -> Signer | Refusal | None:
        """None unless the references, as they are now, have been enrolled."""
        return self._signer.get(self._enrolment())

    def enrolled(self, signer: Signer | Refusal) -> None:
        self._signer = {self._enrolment(): signer}

    def outcome(self, file: HeldFile | None) -> Exhibits | Refusal | None:
        """None unless this questioned file, as it is now, has been checked against the references as they are now."""
        return self._outcomes.get((self._enrolment(), file.revision)) if file else None

    def checked(self, file: HeldFile, outcome: Exhibits | Refusal) -> None:
        self._outcomes[self._enrolment(), file.revision] = outcome
        self._prune()

    def result(self, file: HeldFile | None) -> Result | None:
        outcome = self.outcome(file)
        return outcome.result if isinstance(outcome, Exhibits) else None

    def in_use(self, file: HeldFile) -> list[Signature] | None:
        """Those of its signatures that the engine took; None before it has decided."""
        if file in self.references and isinstance(signer := self.signer, Signer):
            return list(file.own(signer.references))
        if result := self.result(file):
            return [] if result.awaits_choice else list(file.own([result.questioned]))
        return None

    def _enrolment(self) -> object:
        return self._revisions(), self.same_person

    def _revisions(self) -> tuple[int, ...]:
        return tuple(file.revision for file in self.references)

    def _prune(self) -> None:
        enrolment = self._enrolment()
        current = {(enrolment, file.revision) for file in self.questioned}
        self._signer = {key: signer for key, signer in self._signer.items() if key == enrolment}
        self._outcomes = {key: outcome for key, outcome in self._outcomes.items() if key in current}

    def _admitted(self, zone: str, files: Sequence[Sample], mishaps: Sequence[str]) -> list[Sample]:
        """Those within the limits. The engine is given no bytes to count, and would see them only after decoding."""
        fitting, reasons = [], list(mishaps)
        for file in files:
            if any(each.sample == file for each in self.files(zone)):
                reasons.append(f"{file.name}: is here already.")
                continue
            try:
                limits.check_file(len(file.data), name=file.name)
                fitting.append(file)
            except InputError as error:
                reasons.append(str(error))
        held = [each.sample for each in (*self.references, *self.questioned)]
        try:
            (limits.check_count if zone == REFERENCES else _check_questioned)(len(self.files(zone)) + len(fitting))
            limits.check_bytes([file.data for file in (*held, *fitting)])
            room.check(sum(len(file.data) for file in fitting))
        except InputError as error:
            # None rather than those that fit: which to leave out is the visitor's choice.
            reasons.append(_not_added(fitting, error))
            fitting = []
        self.declined[zone] = " ".join(reasons)
        return fitting


def _check_questioned(count: int) -> None:
    if count > MOST_QUESTIONED:
        raise InputError(f"There are {count} questioned files, and the limit is {MOST_QUESTIONED}. Remove some first.")


def _not_added(files: Sequence[Sample], error: InputError) -> str:
    names = ", ".join(file.name for file in files[:3]) + (", …" if len(files) > 3 else "")
    return f"{numbers.count(len(files), 'file')} could not be added ({names}). {error}"
