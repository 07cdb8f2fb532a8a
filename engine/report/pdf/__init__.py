"""The report: a first page that stands alone for a lay reader, then what an examiner needs to check it.

The sections follow the ENFSI guideline for evaluative reporting in forensic science (2015).
"""

import threading
from datetime import UTC, datetime
from importlib.metadata import version

from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from ...check.result import Result
from ..particulars import Particulars
from . import close_ups, evaluation, features, record, summary
from .layout import print_pages
from .portraits import Portraits
from .text import SECTION, text

_printing = threading.Lock()  # ReportLab cuts every document's fonts from one shared reader


def report_pdf(result: Result, *, case: str = "", examiner: str = "", notes: str = "") -> bytes:
    """The report on `result`, as the bytes of an A4 PDF file. Safe to call from several threads.

    `case` and `examiner` take 200 characters and `notes` 5,000, all printed as plain text; more raises InputError.
    """
    particulars, portraits = Particulars(case, examiner, notes), Portraits()
    date, program = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", f"Paraph {version('paraph')}"
    sections = {  # the title, and the points of room that the section needs to start on a page
        ("Case", 0): record.case(result, particulars, date),
        ("Items", 150): record.items(result, portraits),
        ("Propositions", 110): record.propositions(),
        ("Method", 130): record.method(result, program),
        ("The signatures compared", 260): close_ups.comparison(result),
        ("Evaluation", 335): evaluation.evaluation(result),
        ("Measured error rates", 200): evaluation.error_rates(result),
        ("Limits", 260): record.limits(),
        ("Features", 330): features.features(result, portraits),
    }
    story: list[Flowable] = [summary.page_one(result, particulars, date, portraits), PageBreak()]
    for number, ((title, room), content) in enumerate(sections.items(), start=1):
        story += [CondPageBreak(room), text(f"{number}. {title}", SECTION), *content]
    with _printing:
        footer = " · ".join(filter(None, [program, date, " ".join(case.split())]))
        return print_pages(story, title=summary.NAME, footer=footer)
