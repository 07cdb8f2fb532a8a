"""The images in a PDF page, checked before PDFium draws what it can of them and reports nothing."""

import io
from collections.abc import Iterator

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL.JpegImagePlugin import JpegImageFile

from .image_pages import check_size
from .jpeg_scans import small_pixels, strict_jpeg
from .limits import check_pixels

JPEG_2000_COST = 20.0  # peak bytes per pixel, measured with pypdfium2 5.16
JPEG_SIDE = 65_500  # pixels; a greater height is a scanner's "not known yet", which PDFium mends
PROBE_SIDE = 64  # pixels of the copy in which transparency is looked for; judgement


def check_images(page: pdfium.PdfPage, *, name: str) -> None:
    """Raises InputError for an image past the limits, and that or Pillow's own error for a JPEG cut short."""
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        _check(image, name=name)
    for image in _in_annotations(page):
        _check(image, name=name)


def is_masked(image: pdfium.PdfImage) -> bool:
    """Whether a mask, which may be far finer than the image, lets the page show through. PDFium hides its size."""
    if raw.FPDFPageObj_HasTransparency(image):
        return True
    matrix = image.get_matrix()
    image.set_matrix(pdfium.PdfMatrix().scale(PROBE_SIDE, PROBE_SIDE))
    try:
        is_opaque = image.get_bitmap(render=True, scale_to_original=False).to_numpy()[..., 3].min() == 255
    finally:
        image.set_matrix(matrix)
    return not is_opaque and not _is_stencil(image)


def _is_stencil(image: pdfium.PdfImage) -> bool:
    """A black-and-white scan that is its own mask."""
    metadata = image.get_metadata()
    return bool(metadata.bits_per_pixel == 1 and metadata.colorspace == raw.FPDF_COLORSPACE_UNKNOWN)


def _in_annotations(page: pdfium.PdfPage) -> Iterator[pdfium.PdfImage]:
    """Stamps and signature fields. An image is valid only until the next is asked for."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            for number in range(raw.FPDFAnnot_GetObjectCount(annotation)):
                each = pdfium.PdfObject(raw.FPDFAnnot_GetObject(annotation, number), page=page)
                if each.type == raw.FPDF_PAGEOBJ_IMAGE:
                    yield each
                elif each.type == raw.FPDF_PAGEOBJ_FORM:
                    yield from page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], form=each)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _check(image: pdfium.PdfImage, *, name: str) -> None:
    width, height = image.get_px_size()
    filters = image.get_filters()
    check_pixels(width, height, name=name, bytes_per_pixel=JPEG_2000_COST if "JPXDecode" in filters else 0)
    if not {"DCTDecode", "DCT"} & set(filters):
        return
    data = bytes(image.get_data(decode_simple=True))
    try:
        header = JpegImageFile(io.BytesIO(data))
    except (OSError, SyntaxError):  # the library reads some headers that Pillow does not
        return
    if header.height <= JPEG_SIDE:
        check_size(header, name=name)
        small_pixels(strict_jpeg(data, name=name))
