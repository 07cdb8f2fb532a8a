"""The signatures in a file, each as a crop that holds nothing else."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..model import SHIPPED, Model
from ..reading.picture import Picture, Source, read_pages
from .boxes import Box, box_round, corners_of, whole_of
from .detection import PROBABLE
from .finds import Find, no_points
from .flaws import Flaw
from .polarity import dark_on_light
from .search import search, search_box

MOST_REGIONS = 100  # in one file; judgement: twice the references that a check takes


@dataclass(frozen=True, eq=False)
class Region:
    """One signature, or other handwriting that may be one. `name` and `sha256` are those of the file."""

    name: str
    sha256: str
    page: int  # counted from 1
    box: Box  # x, y, width and height in the upright file's pixels
    pixels: NDArray[np.uint8] = field(repr=False)  # the box in RGB, dark on light; reduced if it is very large
    page_size: tuple[int, int]  # width and height, in the same pixels as `box`
    file_bytes: int | None  # None where there was no file
    overprint: float = 0.0  # share of its strokes that lay on or against print, which has been erased
    confidence: float = 1.0  # from 0 to 1, that it is a signature and not other handwriting
    alone: bool = False  # whether its page shows nothing else of weight
    pages: int = 1  # in the file
    flaw: Flaw | None = None  # why it cannot be read
    hidden: NDArray[np.float32] = field(default_factory=no_points, repr=False)  # x, y of the overprinted strokes

    @property
    def is_tidy(self) -> bool:
        """Whether it is a whole picture in which the finder saw nothing else."""
        return self.box[2:] == self.page_size and not self.overprint

    @property
    def is_signature(self) -> bool:
        """Whether it can be taken for one without knowing the signer."""
        return self.alone or self.confidence >= PROBABLE


def whole_region(picture: Picture) -> Region:
    return _region(Find(whole_of(picture.pixels), picture.pixels), picture)


def find_signatures(
    source: Source, *, name: str = "picture", page: int | None = None, box: Box | None = None
) -> list[Region]:
    """The signatures in a file or on its `page`, in reading order, each with its `confidence`.

    With `box` (x, y, width, height), the one region that is the handwriting in it, on `page` or else on page 1.
    `name` stands in where the source has no file name. Raises InputError where there is no signature to judge.
    """
    regions = find_handwriting(source, name=name, page=page, box=box, model=SHIPPED)
    if signatures := [each for each in regions if each.is_signature and not (each.flaw and box is None)]:
        return signatures
    raise InputError(f"{regions[0].name}: has handwriting, but none that is surely a signature. Draw a box round it.")


def find_handwriting(source: Source, *, name: str, page: int | None, box: Box | None, model: Model) -> list[Region]:
    """The same with all other handwriting, and with what cannot be read. At least one region can, or was marked."""
    regions: list[Region] = []
    flaws: set[Flaw] = set()
    for picture in read_pages(source, name=name, page=1 if box is not None and page is None else page):
        name, pixels = picture.name, dark_on_light(picture.pixels)
        found = search(pixels, model) if box is None else search_box(pixels, _on_picture(box, picture), model)
        if isinstance(found, Flaw):
            flaws.add(found)
            continue
        regions += [_region(find, picture) for find in found]
        if len(regions) > MOST_REGIONS:
            raise InputError(f"{name}: has handwriting in more than {MOST_REGIONS} places. Choose a page or a box.")
    if any(box is not None or not region.flaw for region in regions):
        return regions
    flaws |= {region.flaw for region in regions if region.flaw}
    place = ("" if page is None else f", page {page}") + ("" if box is None else ", the chosen box")
    raise InputError(f"{name}{place}: {min(flaws, key=list(Flaw).index).value}")


def _region(find: Find, picture: Picture) -> Region:
    x, y, width, height = (round(side / picture.scale) for side in find.box)
    return Region(
        name=picture.name,
        sha256=picture.sha256,
        page=picture.page,
        box=(x, y, width, height),
        pixels=find.pixels,
        page_size=picture.page_size,
        file_bytes=picture.file_bytes,
        overprint=find.overprint,
        hidden=find.hidden / np.float32(picture.scale),
        alone=find.alone,
        pages=picture.pages,
        flaw=find.flaw,
        confidence=find.confidence,
    )


def _on_picture(box: Box, picture: Picture) -> Box:
    """The part of `box` that is on the picture, in the picture's pixels."""
    height, width = picture.pixels.shape[:2]
    corners = corners_of(box) * picture.scale
    if np.isfinite(corners).all() and min(box[2:]) > 0:
        inside = box_round(corners - [[0], [1]], 0, (0, 0, width, height))
        if min(inside[2:]) > 0:
            return inside
    raise InputError(
        f"{picture.name}: the box is empty or off the page. Give x, y, width and height "
        f"within {picture.page_size[0]} × {picture.page_size[1]} pixels."
    )
