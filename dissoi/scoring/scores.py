"""What every scoring function returns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dissoi.errors import InputError

_SENTENCE_MARK = re.compile("</?[tsn]>")


@dataclass(frozen=True)
class Scores(Mapping[str, float]):
    """Scores by name. `rows` holds the columns of a table of detail, ready for a DataFrame."""

    overall: dict[str, float]
    signature: str
    rows: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    notes: list[str] = field(default_factory=list)  # what was left out, and why

    def __str__(self) -> str:
        from dissoi.scoring.presenting import scores_text

        return scores_text(self)

    def __getitem__(self, name: str) -> float:
        return self.overall[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.overall)

    def __len__(self) -> int:
        return len(self.overall)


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
