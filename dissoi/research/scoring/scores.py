"""What every scoring function returns."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from dissoi.errors import InputError
from dissoi.tables.output import terminal_text

_SENTENCE_MARK = re.compile("</?[tsn]>")
_ROWS_SHOWN = 20


@dataclass(frozen=True)
class Scores(Mapping[str, float]):
    """Scores by name. `rows` holds the columns of a table of detail, ready for a DataFrame."""

    overall: dict[str, float]
    signature: str
    rows: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    notes: list[str] = field(default_factory=list)  # what was left out, and why

    def __str__(self) -> str:
        return _as_text(self)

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


def _as_text(scores: Scores) -> str:
    width = max(map(len, scores))
    lines = [f"{name:{width}}  {_number(value):>9}" for name, value in scores.items()]
    # The short tables that explain a score: how sides were matched, which units were missed.
    if 0 < len(scores.rows) <= 3 or "kappa" in scores.rows:
        rows = detail(scores)
        lines += ["", "\t".join(rows.columns)]
        for row in rows.head(_ROWS_SHOWN).fillna("-").itertuples(index=False):
            lines.append("\t".join(_number(c) if isinstance(c, float) else str(c) for c in row))
        if len(rows) > _ROWS_SHOWN:
            lines.append(f"and {len(rows) - _ROWS_SHOWN} more; --out writes them all")
    return terminal_text("\n".join([*lines, "", *scores.notes, scores.signature]))


def detail(scores: Scores) -> pd.DataFrame:
    table = pd.DataFrame(scores.rows)
    if "missed" in table:
        table["missed"] = table["missed"].map("; ".join)
    return table


def _number(value: float) -> str:
    if math.isnan(value):
        return "n/a"
    return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:.4f}"
