"""One of a visitor's files: the handwriting in it, their choice among that, and previews of its pages."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TypeVar

from paraph import InputError
from paraph.acquisition.picture import read_pages, read_picture
from paraph.acquisition.views import Box
from paraph.preprocessing.document import Document, read_document
from paraph.preprocessing.signature import Signature
from paraph.report.pictures import Preview, preview
from paraph.samples import Sample

CROP = 0.3  # share of its picture that a signature's box fills in a crop; judgement: on a cheque it has a tenth

T = TypeVar("T")

_revisions = count()


@dataclass(frozen=True)
class Refusal:
    """The message of an InputError. The error itself would keep the decoded pixels alive through its traceback."""

    message: str


def attempt(compute: Callable[[], T]) -> T | Refusal:
    """What `compute` returns, or why the engine refused."""
    try:
        return compute()
    except InputError as error:
        return Refusal(str(error))


class HeldFile:
    """A change is only noted, and the slow reading is left until it is asked for, when the old verdict is gone."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.name = sample, sample.name
        self._pages: tuple[Preview, ...] | None = None
        self.reset()
        self.serial = self.revision

    def reset(self) -> None:
        """Undo every choice, drawn box and removal."""
        self._found: tuple[Signature, ...] | None = None
        self._unread: tuple[int, Box] | None = None
        self.choose(None)
        self.edited = False

    def choose(self, signature: Signature | None) -> None:
        """Use this one of `signatures` alone, or with None leave the choice to the engine."""
        self._choice: Signature | Refusal | None = signature
        self.page = signature.page if signature else None  # the one on show; None for that of the verdict
        self.revision = next(_revisions)  # no other file or choice has the same

    def draw(self, page: int, box: Box) -> None:
        """Use the handwriting in this box alone. It takes the place of whatever was found there."""
        self.choose(None)
        self._unread, self.page, self.edited = (page, box), page, True

    def discard(self, signature: Signature) -> None:
        """Take out one of several `signatures`. The last one goes only with its file."""
        if rest := tuple(each for each in self.signatures if each is not signature):
            self._found, self.edited = rest, True
            self.choose(None if self.chosen is signature else self.chosen)

    @property
    def signatures(self) -> tuple[Signature, ...]:
        """Everything there is to choose from, in the order in which the page and the engine number it."""
        return self._read()

    @property
    def chosen(self) -> Signature | None:
        self._read()
        return self._choice if isinstance(self._choice, Signature) else None

    @property
    def document(self) -> Document | Refusal:
        """What the engine is given."""
        signatures = self._read()
        if isinstance(self._choice, Refusal):
            return self._choice
        return Document(self.name, (self._choice,) if self._choice else signatures)

    @cached_property
    def has_pages(self) -> bool:
        """Whether there is anything to draw a box on, even though no signature may have been found."""
        return bool(self.signatures) or not isinstance(
            attempt(lambda: read_picture(self.sample.open(), name=self.name)), Refusal
        )

    @cached_property
    def is_crop(self) -> bool:
        """Whether it was one signature and little else when first read. Drawing on it does not change that."""
        if len(self.signatures) != 1 or len(pages := self.pages()) != 1:
            return False
        *_, width, height = self.signatures[0].box
        return width * height >= CROP * pages[0].width * pages[0].height

    def pages(self) -> tuple[Preview, ...]:
        """Up to the first that cannot be read, of which `document` tells."""
        if self._pages is None:
            pages: list[Preview] = []
            with suppress(InputError):
                pages.extend(map(preview, read_pages(self.sample.open(), name=self.name)))
            self._pages = tuple(pages)
        return self._pages

    def forget_pages(self) -> None:
        self._pages = None

    def _read(self) -> tuple[Signature, ...]:
        if self._found is None:
            whole = self._search()
            self._found, self._choice = ((), whole) if isinstance(whole, Refusal) else (whole.signatures, None)
        if self._unread:
            drawn, self._unread = self._search(*self._unread), None
            if isinstance(drawn, Refusal):
                self._choice = drawn
            else:
                self._choice = new = drawn.signatures[0]
                replaced = (new if _same_place(each, new) else each for each in self._found)
                self._found = tuple(dict.fromkeys((*replaced, new)))  # so that the other boxes keep their numbers
        return self._found

    def _search(self, page: int | None = None, box: Box | None = None) -> Document | Refusal:
        return attempt(lambda: read_document(self.sample.open(), name=self.name, page=page, box=box))


def _same_place(one: Signature, other: Signature) -> bool:
    """Whether the middle of either box lies in the other."""
    a, b = one.box, other.box
    return one.page == other.page and all(
        abs(2 * (a[axis] - b[axis]) + a[axis + 2] - b[axis + 2]) < max(a[axis + 2], b[axis + 2]) for axis in (0, 1)
    )
