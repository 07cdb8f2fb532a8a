"""The signatures in a file, each as a crop that holds nothing else."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..reading.picture import Picture, Source, read_pages
from .boxes import Box, box_round, corners_of, whole_of
from .flaws import Flaw
from .polarity import dark_on_light
from .search import Find, search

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
    ruled: bool = False  # whether a straight line was left in it that may be print
    alone: bool = False  # whether its page shows nothing else of weight
    pages: int = 1  # in the file
    flaw: Flaw | None = None  # why it cannot be read

    @property
    def is_tidy(self) -> bool:
        """Whether it is a whole picture in which the finder saw nothing else."""
        return self.box[2:] == self.page_size and not (self.ruled or self.overprint)


def whole_region(picture: Picture) -> Region:
    return _region(Find(whole_of(picture.pixels), picture.pixels), picture)


def find_signatures(
    source: Source, *, name: str = "picture", page: int | None = None, box: Box | None = None
) -> list[Region]:
    """The signatures in a file or on its `page`, in reading order. On a document, other handwriting comes too.

    With `box` (x, y, width, height), the one region that is the handwriting in it, on `page` or else on page 1.
    `name` stands in where the source has no file name. Raises InputError where there is no signature to judge.
    """
    return [region for region in find_handwriting(source, name=name, page=page, box=box) if not region.flaw]


def find_handwriting(source: Source, *, name: str, page: int | None, box: Box | None) -> list[Region]:
    """The same, with the handwriting that cannot be read among them."""
    regions: list[Region] = []
    flaws: set[Flaw] = set()
    for picture in read_pages(source, name=name, page=1 if box is not None and page is None else page):
        name = picture.name
        finds, found_flaws = search(dark_on_light(picture.pixels), None if box is None else _on_picture(box, picture))
        flaws |= found_flaws
        for find in finds:
            regions.append(_region(find, picture))
        if len(regions) > MOST_REGIONS:
            raise InputError(f"{name}: has handwriting in more than {MOST_REGIONS} places. Choose a page or a box.")
    if all(region.flaw for region in regions):
        place = ("" if page is None else f", page {page}") + ("" if box is None else ", the chosen box")
        raise InputError(f"{name}{place}: {min(flaws, key=list(Flaw).index).value}")
    return regions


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
        alone=find.alone,
        pages=picture.pages,
        flaw=find.flaw,
        ruled=find.ruled,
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
