"""The outcome of one check. The page, the PDF and the JSON are views of it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from ..classification.decision import Decision, Evidence, Verdict, strength_of
from ..classification.methods import Findings
from ..classification.properties import PropertyTest
from ..finding.places import Place
from ..matching.common import MatchedFeature
from ..modules import Modules
from ..preprocessing.signature import Signature
from ..strokes.departures import Departures
from .notes import Note

Status = Literal["judged", "copy", "not_found", "several", "incomplete", "unconfirmed_style"]


@dataclass(frozen=True, eq=False)
class Result:
    """Ratios weigh "the signer wrote it" against "someone imitated them"; higher is more like the signer."""

    verdict: Verdict
    log10_lr: float  # capped at what validation supports
    score: float  # the same before the cap, for ranking
    band: tuple[float, float]  # log10 ratios between which the verdict is inconclusive
    evidence: tuple[Evidence, ...]  # adds up to `score`
    notes: tuple[Note, ...]
    questioned: Signature  # the one that was judged, or else the closest to the references
    references: tuple[Signature, ...]  # those that were used
    departures: Departures
    unlikeness: float  # to the closest reference: below 1 it is this signature or an imitation, above it another
    modules: Modules
    findings: Findings = field(repr=False)  # all that the method could read
    status: Status = "judged"  # with any other, the verdict is inconclusive and the ratio 0
    copy_of: str | None = None  # the reference of which the questioned signature is a digital copy
    places: tuple[Place, ...] = ()  # everything that was seen in the questioned file
    candidates: tuple[Signature, ...] = ()  # the handwriting at those places that could be read
    edits: tuple[str, ...] = ()  # what an analyst changed, a plain sentence for each

    @property
    def method(self) -> str:
        return self.modules.classifier.name

    @property
    def model(self) -> str:
        """The hash of the weights, thresholds and calibration."""
        return self.findings.model.hash

    @property
    def features(self) -> tuple[PropertyTest, ...]:
        """The rows of the feature table, which is made when it is first asked for."""
        return self.findings.rows

    @property
    def matched(self) -> tuple[MatchedFeature, ...]:
        return self.findings.table.matched

    @property
    def strength(self) -> str:
        """The ratio on the ENFSI verbal scale, such as "moderately strong"."""
        return strength_of(self.log10_lr)

    @property
    def awaits_choice(self) -> bool:
        """Whether the user has yet to say which signature is meant."""
        return self.status in ("not_found", "several")

    def withheld(self, status: Status, reason: Note, *, copy_of: str | None = None) -> "Result":
        """With no evidence either way, for a case in which comparing the writing proves nothing."""
        unweighed = replace(self, verdict="inconclusive", log10_lr=0.0, score=0.0, evidence=())
        return replace(unweighed, status=status, notes=(reason,), copy_of=copy_of)

    def to_dict(self) -> dict[str, Any]:
        """Everything but the pictures, ready for `json.dumps`. result.schema.json describes it."""
        return {
            "questioned": self.questioned.name,
            "page": self.questioned.page,
            "box": list(self.questioned.box),
            "candidates": [{"page": each.page, "box": list(each.box)} for each in self.candidates],
            "places": [
                {"id": each.id, "page": each.page, "box": list(each.box), "state": each.state} for each in self.places
            ],
            "references": [reference.name for reference in self.references],
            "method": self.method,
            "modules": self.modules.to_dict(),
            "model": self.model,
            "status": self.status,
            "verdict": self.verdict,
            "log10_lr": self.log10_lr,
            "score": self.score,
            "strength": self.strength,
            "band": list(self.band),
            "evidence": [asdict(part) for part in self.evidence],
            "features": [dict(vars(row)) for row in self.features],
            "copy_of": self.copy_of,
            "notes": list(map(str, self.notes)),
            "note_codes": [note.code for note in self.notes],
            "edits": list(self.edits),
        }

    def to_pdf(self, *, case: str = "", examiner: str = "", notes: str = "") -> bytes:
        """The report, as the bytes of a PDF file. The case's name, the examiner's and their notes are printed in it."""
        from ..report.pdf import report_pdf  # ReportLab is slow to import, and most checks never need it

        return report_pdf(self, case=case, examiner=examiner, notes=notes)


def fields_of(decision: Decision, *, before: Sequence[Note] = (), after: Sequence[Note] = ()) -> dict[str, Any]:
    """The fields of a Result that its method decides, with the method's notes among others."""
    return vars(decision) | {"notes": (*before, *(Note("method", each) for each in decision.notes), *after)}
