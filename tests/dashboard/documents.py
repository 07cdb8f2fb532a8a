"""Sheets and documents made of demo signatures."""

import io

from PIL import Image

from paraph.samples import Sample

SIZE = (1400, 1700)
CELLS = [(80, 80), (720, 680), (80, 1280)]  # top left corners
CELL = (600, 320)


def sheet(*files):
    """A page with a signature in each of its first cells."""
    page = Image.new("L", SIZE, "white")
    for file, corner in zip(files, CELLS, strict=False):
        signature = Image.open(file.open()).convert("L")
        signature.thumbnail(CELL)
        page.paste(signature.point(lambda grey: min(1.15 * grey, 255)), corner)
    return page


def saved(name, *pages):
    file = io.BytesIO()
    pages[0].save(file, "TIFF", save_all=True, append_images=pages[1:], compression="tiff_deflate")
    return Sample(name, file.getvalue())


def cell(index):
    """Its box, with some paper round it."""
    return CELLS[index][0] - 30, CELLS[index][1] - 30, CELL[0] + 60, CELL[1] + 60
