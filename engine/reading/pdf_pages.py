"""The pages of a PDF as a reader shows them, with annotations and filled forms."""

import io
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ..errors import InputError
from .formats import damaged, refusing
from .limits import check_pages
from .pdf_images import check_images, is_masked
from .pixels import Pixels, Scaled, reduction

DRAWN_DENSITY = 300 / 72  # pixels per point; judgement: a fine pen's line is then three pixels wide
DRAWN_PIXELS = 36_000_000  # a larger drawn page gets a lower density; A2 at 300 dpi has 35 million
LONGEST_SIDE = 32_000  # pixels; OpenCV warps nothing longer than 32,767
SCAN_SHARE = 0.25  # of the page; judgement: an image that covers less is a logo or a pasted signature

_PDFIUM = threading.Lock()  # two threads in the library crash the process, even with a document each
_RENDERING = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER | raw.FPDF_RENDER_LIMITEDIMAGECACHE


class PdfPages:
    """Holds all pages, or `only` that one (from 1), to the limits when made, and renders one when asked."""

    def __init__(self, data: bytes, *, name: str, only: int | None) -> None:
        self._data, self._name = data, name
        # The library would repair the file, or show the revision from before it was signed.
        end = data.rfind(b"%%EOF")
        if end < 0 or re.search(rb"\d obj\b", data[end:]):
            raise damaged(name)
        with self._open() as document:
            self._count = len(document)
        check_pages(self._count, name=name)
        for index in range(self._count):
            if only in (None, index + 1):
                with self._page(index) as page:
                    check_images(page, name=name)

    def __len__(self) -> int:
        return self._count

    def pixels(self, index: int) -> Scaled:
        with self._page(index) as page:
            return _render(page, *_size(page, _unit(page.pdf, index))), 1.0

    @contextmanager
    def _page(self, index: int) -> Iterator[pdfium.PdfPage]:
        """Opens the file afresh, so that other threads get a turn between pages and nothing stays cached."""
        with self._open() as document, closing(document[index]) as page:
            if 0 in page.get_size():  # the crop box is off the page; the library takes an empty one for none
                page.set_cropbox(0, 0, 0, 0)
            yield page

    @contextmanager
    def _open(self) -> Iterator[pdfium.PdfDocument]:
        with refusing(self._name), _PDFIUM, self._document() as document:
            # `init_forms` does nothing without /AcroForm, which a page loses when it is taken out of its document.
            config = raw.FPDF_FORMFILLINFO(version=2)
            document.formenv = pdfium.PdfFormEnv(raw.FPDFDOC_InitFormFillEnvironment(document, config), config)
            yield document

    def _document(self) -> pdfium.PdfDocument:
        try:
            return pdfium.PdfDocument(self._data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(
                    f"{self._name}: is encrypted. Open it with its password and save a copy without one."
                ) from error
            raise


def _unit(document: pdfium.PdfDocument, index: int) -> float:
    """Points in a unit of the page. The library ignores /UserUnit, but writes it out unpacked and decrypted."""
    with pdfium.PdfDocument.new() as copy, io.BytesIO() as file:
        copy.import_pages(document, [index])
        copy.save(file)
        written = file.getvalue()
    found = re.search(rb"/UserUnit ([\d.]+)( 0 R)?", written)
    if found and found[2]:
        found = re.search(rb"\n%b 0 obj\s+([\d.]+)" % found[1], written)
    return (float(found[1]) if found else 0) or 1


def _size(page: pdfium.PdfPage, unit: float) -> tuple[int, int]:
    """The width and height in pixels: a scan's own, and at least DRAWN_DENSITY where anything else is shown."""
    images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    width, height = page.get_size()
    drawn = min(DRAWN_DENSITY * unit, math.sqrt(DRAWN_PIXELS / (width * height)))
    scans = [placed for placed in map(_placed, images) if placed[0] >= SCAN_SHARE * width * height]
    own = max((densities for _, densities in scans), key=max, default=(drawn, drawn))
    is_coarse_scan = max(own) < drawn and len(images) == 1 and not _has_drawing(page) and not is_masked(images[0])
    density = max(own) if is_coarse_scan else max(*own, drawn)
    density = min(density / reduction(width * height * density**2), LONGEST_SIDE / max(width, height))
    # A page's size is often rounded to whole points; following each axis of the scan avoids resampling it.
    across, down = own if math.isclose(min(own), density, rel_tol=0.005) else (density, density)
    if page.get_rotation() % 180:
        across, down = down, across
    return max(round(width * across), 1), max(round(height * down), 1)


def _placed(image: pdfium.PdfImage) -> tuple[float, tuple[float, float]]:
    """The square units that an image covers, and its pixels per unit across and down the unrotated page."""
    matrix, container = image.get_matrix(), image.container
    while container is not None:
        matrix, container = matrix.multiply(container.get_matrix()), container.container
    area = abs(matrix.a * matrix.d - matrix.b * matrix.c)
    if area == 0:
        return 0, (0, 0)
    width, height = image.get_px_size()
    along_rows, along_columns = width / math.hypot(matrix.a, matrix.b), height / math.hypot(matrix.c, matrix.d)
    return area, (along_rows, along_columns) if abs(matrix.a) >= abs(matrix.b) else (along_columns, along_rows)


def _has_drawing(page: pdfium.PdfPage) -> bool:
    """Whether there are annotations, paths or text, apart from the invisible text of character recognition."""
    return raw.FPDFPage_GetAnnotCount(page) > 0 or any(
        each.type == raw.FPDF_PAGEOBJ_PATH
        or raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for each in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_TEXT])
    )


def _render(page: pdfium.PdfPage, width: int, height: int) -> Pixels:
    # `page.render` takes one scale for both axes and rounds the size up, which would resample every scan.
    with closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap:
        pixels: np.ndarray = bitmap.to_numpy()
        pixels.fill(255)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, _RENDERING)
        raw.FPDF_FFLDraw(page.formenv, bitmap, page, 0, 0, width, height, 0, _RENDERING)
    return pixels
