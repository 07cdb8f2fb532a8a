"""Which module does each stage's work: one of Paraph's by its name, or a user's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from .classification.methods import DEFAULT, Method, MethodLike, method_named
from .errors import InputError
from .features.extract import FEATURES, Extractor
from .matching.consensus import DEFAULT_MATCHER, MATCHERS, Matcher
from .preprocessing.steps import STEPS, Step

T = TypeVar("T")


@dataclass(frozen=True)
class Modules:
    """The choices as they were given, checked; `enroll(references, **vars(modules))` makes the same ones again."""

    method: MethodLike = DEFAULT
    steps: tuple[str | Step, ...] = ()
    features: tuple[str | Extractor, ...] = tuple(FEATURES)
    matcher: str | Matcher = DEFAULT_MATCHER

    def __post_init__(self) -> None:
        if not self.extractors:
            raise InputError(f"No feature is chosen. Use some of: {', '.join(FEATURES)}.")
        _ = self.classifier, self.preparation, self.pairing  # an unknown name is refused before any file is read

    @property
    def classifier(self) -> Method:
        return method_named(self.method)

    @property
    def preparation(self) -> tuple[Step, ...]:
        return tuple(_named("step", each, STEPS) for each in self.steps)

    @property
    def extractors(self) -> tuple[Extractor, ...]:
        """Each once, however often it was named."""
        found = (_named("feature", each, FEATURES) for each in self.features)
        return tuple({id(each): each for each in found}.values())

    @property
    def pairing(self) -> Matcher:
        return _named("matcher", self.matcher, MATCHERS)

    def to_dict(self) -> dict[str, Any]:
        """Every module's name; a user's own goes by that of its function or class."""
        return {
            "method": self.classifier.name,
            "steps": list(map(_name, self.steps)),
            "features": list(map(_name, self.features)),
            "matcher": _name(self.matcher),
        }

    @property
    def changed(self) -> tuple[str, ...]:
        """The choices that are not the default, such as "steps"."""
        return tuple(stage for stage, usual in vars(Modules()).items() if getattr(self, stage) != usual)

    @property
    def shape_the_table(self) -> bool:
        """Whether the features or the matcher are not the default."""
        return not {"features", "matcher"}.isdisjoint(self.changed)


def several(choice: str | T | Iterable[str | T]) -> tuple[str | T, ...]:
    """One module or many, as a tuple."""
    return tuple(choice) if isinstance(choice, Iterable) and not isinstance(choice, str) else (choice,)


def _named(stage: str, choice: str | T, known: Mapping[str, T]) -> T:
    if isinstance(choice, str) and choice in known:
        return known[choice]
    if not callable(choice):
        raise InputError(f"There is no {stage} {choice!r}. Use a function of your own, or one of: {', '.join(known)}.")
    return choice


def _name(module: object) -> str:
    return module if isinstance(module, str) else getattr(module, "__name__", type(module).__name__)
