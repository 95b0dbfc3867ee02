"""The answers that the page carries: those behind each quote, and a sample of the rest."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus
from dissoi.results.findings import Quote
from dissoi.results.summary import SummaryRecord
from dissoi.writers.neighbours import Neighbours
from dissoi.writers.text import tidy

_OTHERS = 4


class Answer(NamedTuple):
    quote: Quote  # the whole cell
    subgroup: int  # its code, or -1
    theme: int  # here and below, 0 stands for none
    point: int
    copy_of: int


class Excerpts:
    def __init__(self, summary: SummaryRecord, is_set_aside: np.ndarray, corpus: Corpus) -> None:
        self._responses, rows = corpus.responses, summary.rows
        self._used = np.flatnonzero(~is_set_aside)
        self._neighbours = Neighbours(summary, corpus)
        self._sides = rows["side"]
        self._themes = rows["theme"].to_numpy(int, na_value=0)
        self._copy_of = rows["copy_of"].to_numpy(int, na_value=0)
        subgroups = self._by = next(iter(summary.respondents.subgroups.values()), None)
        self._subgroups = np.full(len(rows), -1) if subgroups is None else subgroups.codes

        matched = summary.point_rows.dropna(subset="point")
        positions = matched["row"].to_numpy(int) - 1
        self._points = np.zeros(len(rows), int)
        self._points[positions] = matched["point"].to_numpy(int)
        closest = (
            matched[self._copy_of[positions] == 0]
            .sort_values("similarity", ascending=False, kind="stable")
            .groupby(["side", "point"], observed=True)
            .head(_OTHERS + 1)
        )
        self._alike: dict[tuple[str, int], list[Quote]] = {}
        for line in closest.itertuples():
            text = self._responses.texts[line.row - 1][int(line.start) : int(line.end)]
            alike = self._alike.setdefault((line.side, int(line.point)), [])
            alike.append(Quote(line.row, line.id, line.side, text))

    def __len__(self) -> int:
        return len(self._used)

    def subgroup_of(self, quote: Quote) -> str | None:
        subgroups, code = self._by, self._subgroups[quote.row - 1]
        return None if subgroups is None or code < 0 else str(subgroups.categories[code])

    def theme_of(self, quote: Quote) -> int:
        return int(self._themes[quote.row - 1])

    def in_context(self, quote: Quote, length: int) -> tuple[str, str, str]:
        """The answer before, in and after the quote, up to about `length` characters."""
        cell = self._responses.texts[quote.row - 1]
        start = max(0, min(cell.find(quote.text) - length // 4, len(cell) - length))
        whole = "…" * (start > 0) + tidy(cell[start : start + length + 1], length)
        return whole.partition(tidy(quote.text, length) or whole or " ")

    def others(self, quote: Quote, point: int | None) -> list[Quote]:
        """The closest sentences of others: those counted under `point`, or any on its side."""
        if point is None:
            return self._neighbours.of(quote, _OTHERS)
        alike = self._alike.get((quote.side, point), [])
        return [other for other in alike if other.row != quote.row][:_OTHERS]

    def sample(self, most: int, length: int, characters: int) -> list[Answer]:
        """Up to `most` answers, drawn at random with copies last, that fit in `characters`."""
        drawn = np.random.default_rng(0).permutation(self._used)
        drawn = drawn[np.argsort(self._copy_of[drawn] > 0, kind="stable")[:most]]
        texts, ids = self._responses.texts, self._responses.respondents.ids
        sizes = np.cumsum([min(len(texts[at]), length) for at in drawn.tolist()])
        kept = np.sort(drawn[sizes <= characters])
        details = (self._subgroups, self._themes, self._points, self._copy_of)
        columns = (kept, self._sides.iloc[kept], *(column[kept] for column in details))
        return [
            Answer(Quote(at + 1, ids[at], side, texts[at]), *rest)
            for at, side, *rest in zip(*(column.tolist() for column in columns), strict=True)
        ]

    def largest_subgroups(self) -> dict[int, str]:
        """By code, largest first."""
        if self._by is None:
            return {}
        sizes = pd.Series(self._subgroups[self._used]).value_counts().drop(-1, errors="ignore")
        names = self._by.categories[sizes.index].astype(str)
        return dict(zip(sizes.index.tolist(), names.tolist(), strict=True))
