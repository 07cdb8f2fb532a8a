"""One signer's files as the experiments see them: each read once, and measured only for what is asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..classification.properties import PropertyTest, property_tests
from ..errors import InputError
from ..features.extract import Extractor, extract_features
from ..features.feature import Feature
from ..matching.common import common_features, match_questioned
from ..modules import Modules
from ..preprocessing.signature import Signature, clean
from ..preprocessing.steps import apply_steps
from ..reading.picture import read_picture
from .protocol import Trial, with_folders

Features = tuple[Feature, ...]


@dataclass(eq=False)
class Study:
    """As in the thesis, a file is one signature as it lies: there is no search, no turning and no stroke comparison."""

    trial: Trial
    modules: Modules
    repeats: int
    refusals: list[str] = field(default_factory=list)  # the name of each file that could not be read, and the cause
    _signatures: dict[Path, Signature | None] = field(default_factory=dict)
    _features: dict[tuple[Path, int], Features] = field(default_factory=dict)

    def features(self, path: Path, extractors: Iterable[Extractor]) -> Features:
        """None of them for a refused file."""
        if path not in self._signatures:
            self._signatures[path] = None
            try:
                picture = read_picture(self.trial.source(path), name=path.name)
                self._signatures[path] = apply_steps(clean(picture), self.modules.preparation)
            except InputError as error:
                self.refusals.append(with_folders(path, str(error)))
        found: Features = ()
        if signature := self._signatures[path]:
            for extract in extractors:
                if (key := (path, id(extract))) not in self._features:
                    self._features[key] = extract_features(signature, [extract])
                found += self._features[key]
        return found

    def tests(self, references: Sequence[Features], questioned: Iterable[Features]) -> list[tuple[PropertyTest, ...]]:
        """The feature table of each questioned signature; that of a refused file is empty."""
        matcher = self.modules.pairing
        common = common_features([each for each in references if each], matcher)
        return [property_tests(match_questioned(common, each, matcher)) if each else () for each in questioned]
