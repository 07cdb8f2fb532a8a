"""A result with its pictures, each drawn once."""

from ..check.result import Result
from ..report import pictures
from ..report.pictures import Jpeg


class Exhibits:
    """The pictures that are always on show are drawn at once, in the check's own turn."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.departures = pictures.departure_map(result)
        self.overlay = pictures.overlay(result)
        self.places = pictures.detail_map(result, width=pictures.SMALL)
        self.details = pictures.details(result, references=1)
        self._marked: dict[str, tuple[Jpeg, ...]] = {}

    def marked(self, feature: str) -> tuple[Jpeg, ...]:
        """The questioned signature, then each reference, with this feature drawn on. Only the last set is kept."""
        if feature not in self._marked:
            self._marked = {feature: pictures.feature_overlays(self.result, feature, width=pictures.LARGE)}
        return self._marked[feature]
