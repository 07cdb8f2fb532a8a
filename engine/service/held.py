"""One of a visitor's files: the handwriting in it, their choice among that, and previews of its pages."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from ..errors import InputError
from ..finding.boxes import Box
from ..finding.regions import Region
from ..finding.regrouping import overlapping
from ..preprocessing.document import Document, read_document
from ..preprocessing.signature import Signature, clean
from ..reading.picture import read_pages, read_picture
from ..report import pictures
from ..samples import Sample
from . import room
from .refusal import Refusal, attempt

_revisions = count()


class HeldFile:
    """A change is only noted. The slow part is left to `read` and `read_pages`, which wait for their turn."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.name = sample, sample.name
        self.serial = next(_revisions)
        self.has_pages = False  # whether there is anything to draw a box on, even if no signature was found
        self.pages: tuple[pictures.Preview, ...] | None = None
        self.reset()

    def reset(self) -> None:
        """Undo every choice, drawn box and removal."""
        self.signatures: tuple[Signature, ...] = ()  # those on show, in the order of their numbers
        self._given: tuple[Signature, ...] = ()  # those that the engine starts from: the same, unless it regroups them
        self._unreadable: tuple[Region, ...] = ()
        self.thumbnails: dict[Signature, pictures.Jpeg] = {}
        self._hold(())
        self.searched = self.edited = False
        self._drawn: tuple[int, Box, bool] | None = None
        self.choose(None)

    def choose(self, signature: Signature | None) -> None:
        """Use this one of `signatures` alone, or with None leave the choice to the engine."""
        if signature:
            self._keep_grouping()
        self.chosen = signature
        self.refusal: Refusal | None = None
        self.page = signature.page if signature else None  # the one on show; None for that of the signature in use
        self.revision = next(_revisions)  # no other file or choice has the same

    def draw(self, page: int, box: Box, *, alone: bool = True) -> None:
        """The handwriting in this box takes the place of whatever was found there."""
        self._keep_grouping()
        self.choose(None)
        self._drawn, self.page, self.edited = (page, box, alone), page, True

    def discard(self, signature: Signature) -> None:
        """Take out one of several `signatures`. The last one goes only with its file."""
        if rest := tuple(each for each in self.signatures if each is not signature):
            self._hold(rest)
            self.edited = True
            self.choose(None if self.chosen is signature else self.chosen)

    def regroup(self, candidates: Sequence[Signature]) -> None:
        """Show the places that a check judged. It may have parted or joined what it was given, to suit the references.

        Other references may call for another grouping, so the next check starts from what this one did.
        """
        known = {each.id: each for each in (*self.signatures, *self._given)}
        judged = [known.get(each.id) or afresh(each) for each in candidates]
        if self.chosen:
            index = self._given.index(self.chosen)
            judged = [*self._given[:index], *judged, *self._given[index + 1 :]]
        self._show(tuple(judged))

    def own(self, taken: Iterable[Signature]) -> dict[Signature, Signature]:
        """Those of `signatures` that are among the engine's, each with the engine's copy, which may be turned."""
        copies = {each.id: each for each in taken}
        return {each: copies[each.id] for each in self.signatures if each.id in copies}

    def show_upright(self, taken: Iterable[Signature]) -> None:
        """A card that stayed sideways would suggest that the signature was compared so."""
        self.thumbnails |= {each: pictures.plain(copy) for each, copy in self.own(taken).items() if copy.turn}

    @property
    def picked(self) -> list[Signature]:
        """The chosen one, unless a check has parted it."""
        return [each for each in self.signatures if each is self.chosen]

    @property
    def unread(self) -> bool:
        return not self.searched or self._drawn is not None

    @property
    def document(self) -> Document | Refusal:
        """What the engine is given, once the file is read."""
        if self.refusal:
            return self.refusal
        return Document.marked(self.chosen) if self.chosen else Document(self.name, self._given, self._unreadable)

    def read(self) -> None:
        """Search the file, and the box that was last drawn."""
        if not self.searched:
            found = self._search()
            self._hold(found.signatures)
            self._unreadable = found.unreadable
            self.searched = True
            self.has_pages = bool(self.signatures) or not isinstance(
                attempt(lambda: read_picture(self.sample.open(), name=self.name)), Refusal
            )
        if self._drawn:
            (page, box, alone), self._drawn = self._drawn, None
            for new in self._search(page, box).signatures:
                replaced = (new if overlapping(each.region, new.region) else each for each in self.signatures)
                self._hold(tuple(dict.fromkeys((*replaced, new))))  # so that the other boxes keep their numbers
                self.chosen = new if alone else None

    def read_pages(self) -> None:
        """Up to the first that cannot be read, of which `refusal` tells."""
        pages: list[pictures.Preview] = []
        with suppress(InputError):
            pages.extend(map(pictures.preview, read_pages(self.sample.open(), name=self.name)))
        self.pages = tuple(pages)

    def _keep_grouping(self) -> None:
        """The visitor acts on the boxes that they see, so those keep their numbers from now on."""
        self.edited |= self._given != self.signatures
        self._hold(self.signatures)

    def _hold(self, signatures: tuple[Signature, ...]) -> None:
        self._given = signatures
        self._show(signatures)

    def _show(self, signatures: tuple[Signature, ...]) -> None:
        self.signatures = signatures
        self.thumbnails = {each: self.thumbnails.get(each) or pictures.plain(each) for each in signatures}
        room.take(self, len(self.sample.data) + room.size_of({*signatures, *self._given}))

    def _search(self, page: int | None = None, box: Box | None = None) -> Document:
        """With no signatures after a refusal."""

        def fitting() -> Document:
            document = read_document(self.sample.open(), name=self.name, page=page, box=box)
            room.check(room.size_of(document.signatures), name=self.name)
            return document

        found = attempt(fitting)
        self.refusal = found if isinstance(found, Refusal) else None
        return Document(self.name, ()) if isinstance(found, Refusal) else found


def afresh(signature: Signature) -> Signature:
    """As it was before the chain turned it."""
    return replace(clean(signature.region), name=signature.name)
