"""Type for the PDF: the fonts, the styles, and text that stays text."""

import unicodedata
from html import escape

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from . import palette
from .typeface import BOLD_FILE, REGULAR_FILE

REGULAR, BOLD = "Paraph", "Paraph-Bold"

_regular = TTFont(REGULAR, str(REGULAR_FILE))
registerFont(_regular)
registerFont(TTFont(BOLD, str(BOLD_FILE)))

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=9, leading=12.5, textColor=palette.INK, spaceAfter=4)
BULLET = ParagraphStyle("bullet", BODY, leftIndent=10, bulletFontName=REGULAR, bulletText="•", spaceAfter=2)
SMALL = ParagraphStyle("small", BODY, fontSize=7.5, leading=10, textColor=palette.MUTED, spaceAfter=2)
FINE_BULLET = ParagraphStyle("fine bullet", BULLET, fontSize=7.5, leading=10, bulletFontSize=7.5, spaceAfter=1)
CAPTION = ParagraphStyle("caption", SMALL, alignment=TA_CENTER)
STRONG = ParagraphStyle("strong", BODY, fontName=BOLD, spaceAfter=0)
TITLE = ParagraphStyle("title", STRONG, fontSize=17, leading=20, spaceAfter=2)
HEADLINE = ParagraphStyle("headline", STRONG, fontSize=12, leading=15, spaceAfter=3)
HEADING = ParagraphStyle("heading", STRONG, fontSize=11, leading=14, spaceBefore=9, spaceAfter=4)


def text(words: str, style: ParagraphStyle = BODY) -> Paragraph:
    """A paragraph of exactly these words. Unescaped, a tag in a file's name could embed a local file."""
    return Paragraph(escape(printable(words), quote=False), style)


def printable(words: str) -> str:
    """`words` with each character that would not print truly replaced by its code, such as [U+5C71]."""
    return "".join(each if _prints(each) else f"[U+{ord(each):04X}]" for each in unicodedata.normalize("NFC", words))


def _prints(character: str) -> bool:
    # The font has Arabic and Hebrew, but they would come out unjoined and backwards.
    right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    invisible = unicodedata.category(character).startswith("C")
    return ord(character) in _regular.face.charToGlyph and not right_to_left and not invisible
