"""A summary's records as flat tables, for notebooks and the workbook."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from dissoi.errors import InputError
from dissoi.results.findings import Quote
from dissoi.results.summary import SummaryRecord

Lines = Iterator[tuple[Any, ...]]


def to_frame(summary: SummaryRecord, table: str) -> pd.DataFrame:
    if table not in TABLES:
        raise InputError(f"There is no table {table!r}. Choose from: {', '.join(TABLES)}.")
    columns, lines = TABLES[table]
    frame = pd.DataFrame(lines(summary), columns=columns.split())
    return frame.astype({name: "Int64" for name in ("theme", "point") if name in frame})


def _share(count: Any) -> tuple[float, float, float]:
    return count.share, *count.interval


def _quote(quote: Quote) -> tuple[str, int, str]:
    return quote.text, quote.row, quote.id


def _sides(summary: SummaryRecord) -> Lines:
    for side in summary.sides:
        yield side.name, side.rows, *_share(side), side.unmatched.people, ", ".join(side.words)


def _points(summary: SummaryRecord) -> Lines:
    for side in summary.sides:
        for point in side.points:
            counts = (point.people, *_share(point), point.copies)
            yield (
                side.name,
                point.number,
                *_quote(point.quote),
                *counts,
                point.theme,
                point.answered,
            )


def _pairs(summary: SummaryRecord) -> Lines:
    for number, pair in enumerate(summary.pairs, 1):
        first, second = ((quote.side, *_quote(quote)) for quote in pair.quotes)
        yield number, *first, *second, pair.theme, pair.score


def _themes(summary: SummaryRecord) -> Lines:
    for theme in summary.themes:
        for side in theme.sides:
            counts = (side.people, *_share(side))
            yield theme.number, theme.label, side.name, *counts, ", ".join(side.words)


def _subgroups(summary: SummaryRecord) -> Lines:
    for side in summary.sides:
        points = ((point.number, point.subgroups) for point in side.points)
        for number, parts in ((None, side.subgroups), *points):
            for part in parts:
                yield side.name, number, part.name, part.people, part.of, *_share(part)


TABLES: dict[str, tuple[str, Callable[[SummaryRecord], Lines]]] = {
    "sides": ("side people share low high unmatched words", _sides),
    "points": ("side point quote row id people share low high copies theme answered", _points),
    "pairs": ("pair side_1 quote_1 row_1 id_1 side_2 quote_2 row_2 id_2 theme score", _pairs),
    "themes": ("theme label side people share low high words", _themes),
    "subgroups": ("side point subgroup people of share low high", _subgroups),
}
