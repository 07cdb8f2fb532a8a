"""The outcome of one check. The page, the PDF and the JSON are views of it."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..classification.decision import Evidence, Verdict, strength_of
from ..classification.methods import Findings
from ..classification.properties import PropertyTest
from ..matching.common import MatchedFeature
from ..modules import Modules
from ..preprocessing.signature import Signature
from ..strokes.departures import Departures


@dataclass(frozen=True, eq=False)
class Result:
    """Ratios weigh "the signer wrote it" against "someone imitated them"; higher is more like the signer."""

    verdict: Verdict
    log10_lr: float  # capped at what validation supports
    score: float  # the same before the cap, for ranking
    band: tuple[float, float]  # log10 ratios between which the verdict is inconclusive
    evidence: tuple[Evidence, ...]  # adds up to `score`
    features: tuple[PropertyTest, ...]
    notes: tuple[str, ...]
    method: str
    questioned: Signature
    references: tuple[Signature, ...]  # those that were used
    matched: tuple[MatchedFeature, ...]
    departures: Departures
    unlikeness: float  # to the closest reference: below 1 it is this signature or an imitation, above it another
    copy_of: str | None = None  # the reference of which the questioned signature is a digital copy
    candidates: tuple[Signature, ...] = ()  # all the handwriting found in the questioned file
    modules: Modules = field(default_factory=Modules)
    edits: tuple[str, ...] = ()  # what an analyst changed, a plain sentence for each
    findings: Findings | None = field(default=None, repr=False)  # what the method decided on; None if withheld

    @property
    def strength(self) -> str:
        """The ratio on the ENFSI verbal scale, such as "moderately strong"."""
        return strength_of(self.log10_lr)

    def withheld(self, reason: str) -> "Result":
        """With no evidence either way, for a case in which comparing the writing proves nothing."""
        return replace(
            self, verdict="inconclusive", log10_lr=0.0, score=0.0, evidence=(), notes=(reason,), findings=None
        )

    def to_dict(self) -> dict[str, Any]:
        """Everything but the pictures, ready for `json.dumps`."""
        return {
            "questioned": self.questioned.name,
            "page": self.questioned.page,
            "box": list(self.questioned.box),
            "candidates": [{"page": each.page, "box": list(each.box)} for each in self.candidates],
            "references": [reference.name for reference in self.references],
            "method": self.method,
            "modules": self.modules.to_dict(),
            "verdict": self.verdict,
            "log10_lr": self.log10_lr,
            "score": self.score,
            "strength": self.strength,
            "band": list(self.band),
            "evidence": [asdict(part) for part in self.evidence],
            "features": [dict(vars(row)) for row in self.features],
            "copy_of": self.copy_of,
            "notes": list(self.notes),
            "edits": list(self.edits),
        }

    def to_pdf(self, *, case: str = "", examiner: str = "", notes: str = "") -> bytes:
        """The report, as the bytes of a PDF file. The case's name, the examiner's and their notes are printed in it."""
        from ..report.pdf import report_pdf  # ReportLab is slow to import, and most checks never need it

        return report_pdf(self, case=case, examiner=examiner, notes=notes)
