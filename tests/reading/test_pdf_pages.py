import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from paraph.errors import InputError
from paraph.reading import pdf_pages
from paraph.reading.picture import read_pages
from tests.reading.specimens import cut_short, difference, drawing, encoded, pages_of, pixels_of

INCH = 72
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (151, 203, 3), np.uint8))


def pdf(*pages, size=(2 * INCH, INCH), **options):
    """Each of `pages` is a function that draws on a canvas."""
    canvas = Canvas(io.BytesIO(), pagesize=size, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    return canvas.getpdfdata()


def written(page, catalog="", objects=()):
    """A PDF of two inches by one, with further entries, and objects numbered from 4. Readers rebuild the index."""
    return (
        f"%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R {catalog}>> endobj\n"
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 144 72]>> endobj\n"
        f"3 0 obj <</Type/Page/Parent 2 0 R {page}>> endobj\n"
        + "".join(f"{number} 0 obj {body} endobj\n" for number, body in enumerate(objects, 4))
        + "trailer <</Root 1 0 R>>\n%%EOF\n"
    ).encode("latin-1")


def stream(data, entries=""):
    return f"<<{entries}/Length {len(data)}>>\nstream\n{data.decode('latin-1')}\nendstream"


def embedded(data, size, entries="/ColorSpace/DeviceRGB/BitsPerComponent 8"):
    return stream(data, f"/Subtype/Image/Width {size[0]}/Height {size[1]}{entries}")


def showing(*objects, as_field=False):
    """The first of `objects`, which is number 5, fills the page: as its content, or as a signature field's."""
    resources = "/Resources<</XObject<</I 5 0 R>>>>"
    content = stream(b"144 0 0 72 0 0 cm /I Do", f"/Subtype/Form/BBox[0 0 144 72]{resources}")
    field = "/Annots[<</Subtype/Widget/FT/Sig/T(signed)/F 4/Rect[0 0 144 72]/AP<</N 4 0 R>>>>]"
    return written(field if as_field else f"/Contents 4 0 R{resources}", objects=[content, *objects])


def square(canvas):
    canvas.setFillColorRGB(0, 0, 1)
    canvas.rect(0, 0, INCH / 2, INCH / 2, stroke=0, fill=1)


def scan(canvas):
    canvas.drawImage(ImageReader(NOISE), 0, 0, *canvas._pagesize)


def inked(pixels):
    """The left, top, right and bottom of what is not paper."""
    return Image.fromarray(pixels.min(axis=2) < 128).getbbox()


def test_a_drawn_page_has_300_dpi_and_its_colours():
    pixels = pixels_of(pdf(square))
    assert (pixels.shape, inked(pixels)) == ((300, 600, 3), (0, 150, 150, 300))
    assert pixels[200, 50].tolist() == [0, 0, 255]


@pytest.mark.parametrize("size", [(203, 151), (97, 72), (24.36, 18.12)], ids=["72 dpi", "rounded", "600 dpi"])
def test_a_scan_comes_out_pixel_for_pixel(size):
    assert difference(pixels_of(pdf(scan, size=size)), NOISE) == 0


def test_a_scan_inside_a_scaled_form_and_under_recognised_text_keeps_its_pixels():
    def page(canvas):
        canvas.beginForm("scan")
        canvas.drawImage(ImageReader(NOISE), 0, 0, 101.5, 75.5)
        canvas.endForm()
        canvas.scale(2, 2)
        canvas.doForm("scan")
        canvas.drawString(10, 10, "Yours", mode=3)

    assert difference(pixels_of(pdf(page, size=(203, 151))), NOISE) == 0


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_is_turned_as_a_reader_shows_it(degrees):
    file = pdf(scan, size=(97, 72)).replace(b"/Rotate 0 ", b"/Rotate %d" % degrees)
    assert difference(pixels_of(file), NOISE.rotate(-degrees, expand=True)) == 0


def test_drawing_on_a_coarse_scan_gets_300_dpi():
    assert pixels_of(pdf(lambda canvas: (scan(canvas), square(canvas)))).shape == (300, 600, 3)


def test_a_fine_logo_does_not_set_the_resolution():
    assert pixels_of(pdf(lambda canvas: canvas.drawImage(ImageReader(NOISE), 0, 0, 9, 9))).shape == (300, 600, 3)


def test_a_fax_gets_its_finer_resolution_both_ways():
    assert pixels_of(encoded(drawing("1", ink=0, paper=1), "PDF", dpi=(200, 100))).shape == (128, 96, 3)


def test_an_ink_annotation_is_drawn():
    file = written("/Annots[<</Subtype/Ink/Rect[0 0 144 72]/C[0 0 0]/BS<</W 2>>/InkList[[36 36 108 36]]>>]")
    assert inked(pixels_of(file)) == pytest.approx((150, 146, 450, 154), abs=2)


def test_a_filled_field_is_drawn():
    def form(value):
        field = f"/Annots[<</Subtype/Widget/FT/Tx/T(name)/V({value})/Rect[72 10 140 40]/DA(/Helv 14 Tf 0 g)>>]"
        return written(field, "/AcroForm<</Fields[]/NeedAppearances true>>")

    assert inked(pixels_of(form(""))) is None
    assert inked(pixels_of(form("Ada")))[0] > 300


def test_a_signature_field_is_drawn_without_the_documents_form():
    pixels = pixels_of(showing(embedded(b"\0\0\x80", (1, 1)), as_field=True))
    assert pixels[150, 300].tolist() == [0, 0, 128]


@pytest.mark.parametrize("box", ["200 200 300 300", "144 0 200 72", "0 0 0 0"])
def test_a_crop_box_off_the_page_is_ignored(box):
    pixels = pixels_of(written(f"/CropBox[{box}]/Contents 4 0 R", objects=[stream(b"0 0 36 36 re f")]))
    assert (pixels.shape, inked(pixels)) == ((300, 600, 3), (0, 150, 150, 300))


@pytest.mark.parametrize(("unit", "width"), [("3", 1800), ("0.5", 300), ("4 0 R", 1200), ("0", 600), ("-2", 600)])
def test_a_page_in_its_own_units_has_300_dpi(unit, width):
    assert pixels_of(written(f"/UserUnit {unit}", objects=["2"])).shape == (width // 2, width, 3)


def test_each_page_has_its_own_unit():
    with pdfium.PdfDocument(written("")) as document, pdfium.PdfDocument(written("/UserUnit 2")) as second:
        document.import_pages(second)
        document.save(file := io.BytesIO())
    assert [page.pixels.shape[1] for page in pages_of(file)] == [600, 1200]


@pytest.mark.parametrize("key", ["SMask", "Mask"])
def test_writing_in_the_mask_of_a_coarse_image_keeps_its_detail(key):
    writing = drawing("1", ink=0, paper=1).resize((600, 300))
    if key == "SMask":
        mask = embedded(writing.tobytes(), writing.size, "/ColorSpace/DeviceGray/BitsPerComponent 1/Decode[1 0]")
    else:
        mask = embedded(writing.tobytes(), writing.size, "/ImageMask true")
    ink = embedded(bytes(4), (2, 2), f"/ColorSpace/DeviceGray/BitsPerComponent 8/{key} 6 0 R")
    assert difference(pixels_of(showing(ink, mask)), writing) < 1


def test_a_scan_stored_as_a_stencil_keeps_its_pixels():
    writing = drawing("1", ink=0, paper=1).resize((200, 100))
    assert difference(pixels_of(showing(embedded(writing.tobytes(), writing.size, "/ImageMask true"))), writing) == 0


JPEG = "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"


@pytest.mark.parametrize("as_field", [False, True])
@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_cut_short_inside_is_refused(progressive, as_field):
    jpeg = encoded(NOISE, "JPEG", progressive=progressive)
    assert inked(pixels_of(showing(embedded(jpeg, NOISE.size, JPEG), as_field=as_field))) is not None
    with pytest.raises(InputError, match="given: is cut off or damaged"):
        pixels_of(showing(embedded(cut_short(jpeg, 0.9), NOISE.size, JPEG), as_field=as_field))


def test_a_jpeg_whose_header_leaves_its_height_open_is_read():
    sheet = drawing().resize((128, 64))
    jpeg = encoded(sheet, "JPEG").replace(b"\x08\0\x40\0\x80", b"\x08\xff\xff\0\x80")
    assert Image.open(io.BytesIO(jpeg)).height == 65_535
    assert difference(pixels_of(showing(embedded(jpeg, sheet.size, JPEG))), sheet) < 6


def test_pages_come_in_order_or_singly():
    file = pdf(lambda canvas: None, square, lambda canvas: None)
    assert [(p.page, inked(p.pixels) is not None) for p in pages_of(file)] == [(1, False), (2, True), (3, False)]
    assert [(p.page, inked(p.pixels) is not None) for p in pages_of(file, page=2)] == [(2, True)]
    with pytest.raises(InputError, match=r"has no page 4\. Choose a page from 1 to 3"):
        pages_of(file, page=4)


def test_a_page_ten_metres_wide_is_bounded(monkeypatch):
    assert pixels_of(pdf(square, size=(28_346, 20))).shape == (23, 32_000, 3)
    monkeypatch.setattr(pdf_pages, "DRAWN_PIXELS", 10_000)
    assert pixels_of(pdf(square, size=(28_346, 28_346))).shape == (100, 100, 3)


def test_a_huge_scan_is_bounded(monkeypatch):
    monkeypatch.setattr("paraph.reading.pixels.KEPT_PIXELS", 96 * 64 - 1)
    assert difference(pixels_of(encoded(drawing(), "PDF")), drawing().reduce(2)) < 8


def test_an_embedded_image_above_the_limit_is_refused_before_any_page_is_drawn():
    file = pdf(square, scan).replace(b"/Height 151", b"/Height 12000").replace(b"/Width 203", b"/Width 12000")
    with pytest.raises(InputError, match="given: has more than the limit of 120 megapixels"):
        pixels_of(file)


def test_a_password_is_refused_but_a_ban_on_editing_is_not():
    with pytest.raises(InputError, match=r"given: is encrypted\. Open it"):
        pixels_of(pdf(square, encrypt="secret"))
    assert inked(pixels_of(pdf(square, encrypt=StandardEncryption("", "owner", canModify=0)))) is not None


@pytest.mark.parametrize(
    "file",
    [
        b"%PDF-1.7\nnothing\n%%EOF",
        pdf(square) + b"9 0 obj\n<</Subtype/Ink",
        written("").replace(b"[3 0 R]", b"[7 0 R]"),
    ],
    ids=["no document", "cut off in a later revision", "page missing"],
)
def test_a_broken_pdf_is_refused(file):
    with pytest.raises(InputError, match="given: is cut off or damaged"):
        pixels_of(file)


def test_bytes_round_the_document_are_tolerated():
    assert difference(pixels_of(b"sent by mail\r\n" + pdf(square) + bytes(4096)), pixels_of(pdf(square))) == 0


def test_threads_render_side_by_side_while_a_reader_waits_between_pages():
    file = io.BytesIO(pdf(lambda canvas: canvas.drawString(9, 9, "Signed"), square))
    waiting = read_pages(file, name="given")
    first = next(waiting).pixels
    with ThreadPoolExecutor(8) as pool:
        assert all(np.array_equal(pixels, first) for pixels in pool.map(pixels_of, [file] * 64))
    assert next(waiting).page == 2
