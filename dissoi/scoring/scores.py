"""What every scoring function returns."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dissoi import __version__
from dissoi.errors import InputError, blamed_on_input
from features.language import Language, get_language, guess_language

_SENTENCE_MARK = re.compile("</?[tsn]>")


@dataclass(frozen=True)
class Scores(Mapping[str, float]):
    """Scores by name. `rows` holds the columns of a table of detail, ready for a DataFrame."""

    overall: dict[str, float]
    signature: str
    rows: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    notes: list[str] = field(default_factory=list)  # what was left out, and why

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


def unmarked(texts: Iterable[str]) -> list[str]:
    """Summarization corpora wrap sentences in <t>, <s> or <n>, which are breaks and not words."""
    return [_SENTENCE_MARK.sub("\n", text) for text in texts]


def as_texts(given: Any, what: str) -> list[str]:
    """One text or many, as a list. A missing value is refused rather than read as "nan"."""
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"A {what} must be text, unlike {text!r}.")
    return texts
