"""What every scoring function returns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dissoi import __version__
from dissoi.errors import blamed_on_input
from features.language import Language, get_language, guess_language


@dataclass(frozen=True)
class Scores(Mapping[str, float]):
    """Scores by name. `rows` holds the columns of a table of detail, ready for a DataFrame."""

    overall: dict[str, float]
    signature: str
    rows: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)

    def __getitem__(self, name: str) -> float:
        return self.overall[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.overall)

    def __len__(self) -> int:
        return len(self.overall)


def sign(kind: str, **settings: object) -> str:
    """Scores are comparable where their signatures are equal."""
    parts = (
        f"{name}:{('no', 'yes')[value] if isinstance(value, bool) else value}"
        for name, value in settings.items()
    )
    return "|".join([kind, *parts, f"dissoi:{__version__}"])


def language_of(texts: Sequence[str], language: str | None) -> Language:
    with blamed_on_input():
        return get_language(language) if language else guess_language(texts)
