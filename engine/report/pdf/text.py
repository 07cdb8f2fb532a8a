"""Type for the PDF: the fonts, the styles, and text that stays text."""

import unicodedata
from functools import cache, lru_cache
from html import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from .. import palette
from ..typeface import BOLD_FILE, REGULAR_FILE

REGULAR, BOLD = "Paraph", "Paraph-Bold"

_regular, _bold = TTFont(REGULAR, str(REGULAR_FILE)), TTFont(BOLD, str(BOLD_FILE))
registerFont(_regular)
registerFont(_bold)
# ReportLab maps a character past U+FFFF back to a wrong one, for whoever copies or searches the text.
_GLYPHS = {code for code in _regular.face.charToGlyph.keys() & _bold.face.charToGlyph.keys() if code <= 0xFFFF}

colour_of = cache(HexColor)  # for what is drawn hundreds of times: ReportLab is slow to read a colour from text

BODY = ParagraphStyle(
    "body", fontName=REGULAR, fontSize=9, leading=12.5, textColor=colour_of(palette.INK), spaceAfter=4
)
BULLET = ParagraphStyle("bullet", BODY, leftIndent=10, bulletFontName=REGULAR, bulletText="•", spaceAfter=2)
SMALL = ParagraphStyle("small", BODY, fontSize=7.5, leading=10, textColor=colour_of(palette.MUTED), spaceAfter=2)
CAPTION = ParagraphStyle("caption", SMALL, alignment=TA_CENTER)
STRONG = ParagraphStyle("strong", BODY, fontName=BOLD, spaceAfter=0)
TITLE = ParagraphStyle("title", STRONG, fontSize=17, leading=20, spaceAfter=2)
HEADLINE = ParagraphStyle("headline", STRONG, fontSize=12, leading=15, spaceAfter=3)
HEADING = ParagraphStyle("heading", STRONG, fontSize=10, leading=13, spaceBefore=8, spaceAfter=3)
SECTION = ParagraphStyle("section", STRONG, fontSize=13, leading=16, spaceBefore=14, spaceAfter=5)
CELL = ParagraphStyle("cell", BODY, fontSize=6.5, leading=8, spaceAfter=0)
CELL_TITLE = ParagraphStyle("cell title", STRONG, fontSize=8, leading=9)


def text(words: str, style: ParagraphStyle = BODY) -> Paragraph:
    """A paragraph of exactly these words. Unescaped, a tag in a file's name could embed a local file."""
    return Paragraph(escape(printable(words), quote=False), style)


def lines(words: str) -> list[Paragraph]:
    """A paragraph for each line that somebody typed."""
    return [text(line.expandtabs(1)) for line in words.splitlines() if line.strip()]


def printable(words: str) -> str:
    """`words` with each character that would not print truly replaced by its code, such as [U+5C71]."""
    return "".join(each if _prints(each) else f"[U+{ord(each):04X}]" for each in unicodedata.normalize("NFC", words))


@lru_cache(maxsize=4096)
def _prints(character: str) -> bool:
    # The font has Arabic and Hebrew, but they would come out unjoined and backwards.
    right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    invisible = unicodedata.category(character).startswith("C")
    return ord(character) in _GLYPHS and not right_to_left and not invisible
