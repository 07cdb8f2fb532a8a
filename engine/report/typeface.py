"""The font that ships with Paraph. ReportLab's own have no Greek, no Cyrillic and few accents."""

from pathlib import Path

REGULAR_FILE = Path(__file__).with_name("fonts") / "DejaVuSansCondensed.ttf"
BOLD_FILE = REGULAR_FILE.with_stem("DejaVuSansCondensed-Bold")
