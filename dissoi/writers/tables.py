"""A summary's records as flat tables, for notebooks and the workbook."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from dissoi.coding.banner import banner_table
from dissoi.coding.wide import wide_table
from dissoi.errors import InputError
from dissoi.results.findings import Pair, Quote
from dissoi.results.summary import SummaryRecord, SurveyRecord

Lines = Iterator[tuple[Any, ...]]


def to_frame(result: SummaryRecord | SurveyRecord, table: str) -> pd.DataFrame:
    if table not in (known := [*TABLES, *_CROSSED]):
        raise InputError(f"There is no table {table!r}. Choose from: {', '.join(known)}.")
    if isinstance(result, SurveyRecord):
        frames = [to_frame(summary, table) for summary in result.questions]
        for summary, frame in zip(result.questions, frames, strict=True):
            frame.insert(0, "question", summary.question)
        return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)
    if table in _CROSSED:
        return _CROSSED[table](result)
    columns, lines = TABLES[table]
    frame = pd.DataFrame(lines(result), columns=columns.split())
    return frame.astype({name: "Int64" for name in ("theme", "point", "row") if name in frame})


def _share(count: Any) -> tuple[float, float, float]:
    return count.share, *count.interval


def _quote(quote: Quote | None) -> tuple[Any, ...]:
    return (quote.text, quote.row, quote.id) if quote else (None,) * 3


def _frame(summary: SummaryRecord) -> Lines:
    unknown = None, None
    for point in summary.points:
        about = point.number, point.label
        scores = (point.accuracy.precision, point.accuracy.recall) if point.accuracy else unknown
        counts = point.people, *_share(point), "", summary.audited
        yield *about, None, *counts, *_quote(point.quote), *scores
        for side in point.sides if len(point.sides) > 1 else []:
            counts = side.people, *_share(side), "; ".join(side.higher_than), summary.audited
            yield *about, side.name, *counts, *_quote(side.quote), *unknown


def _sides(summary: SummaryRecord) -> Lines:
    for side in summary.sides:
        yield side.name, side.rows, *_share(side), side.unmatched.people, ", ".join(side.words)


def _points(summary: SummaryRecord) -> Lines:
    for side in summary.sides:
        for point in side.points:
            counts = point.people, *_share(point), point.copies
            rest = point.theme, point.answered, point.label, summary.audited
            yield side.name, point.number, *_quote(point.quote), *counts, *rest


def _pairs(pairs: list[Pair]) -> Lines:
    for number, pair in enumerate(pairs, 1):
        first, second = ((quote.side, *_quote(quote)) for quote in pair.quotes)
        yield number, *first, *second, pair.theme, pair.score


def _themes(summary: SummaryRecord) -> Lines:
    for theme in summary.themes:
        for side in theme.sides:
            counts = side.people, *_share(side)
            yield theme.number, theme.label, side.name, *counts, ", ".join(side.words)


def _subgroups(summary: SummaryRecord) -> Lines:
    counted: list[tuple[Any, ...]] = []
    for side in summary.sides:
        counted.append((side.name, None, side.subgroups))
        counted += [(side.name, point.number, point.subgroups) for point in side.points]
    for name, number, parts in counted:
        for part in parts:
            audited = summary.audited if number else 0
            yield name, number, part.name, part.people, part.of, *_share(part), part.column, audited


def _campaigns(summary: SummaryRecord) -> Lines:
    for letter in summary.campaigns:
        yield letter.number, letter.people, letter.with_own_words, *_quote(letter.quote)


def _comments(quotes: list[Quote]) -> Lines:
    return ((quote.side, *_quote(quote)) for quote in quotes)


_CROSSED = {"banner": banner_table, "wide": wide_table}
_PAIR = "pair side_1 quote_1 row_1 id_1 side_2 quote_2 row_2 id_2 theme score"
TABLES: dict[str, tuple[str, Callable[[SummaryRecord], Lines]]] = {
    "frame": (
        "point label side people share low high higher_than audited quote row id precision recall",
        _frame,
    ),
    "sides": ("side people share low high unmatched words", _sides),
    "points": (
        "side point quote row id people share low high copies theme answered label audited",
        _points,
    ),
    "pairs": (_PAIR, lambda summary: _pairs(summary.pairs)),
    "common_ground": (_PAIR, lambda summary: _pairs(summary.common_ground)),
    "same_subject": (_PAIR, lambda summary: _pairs(summary.same_subject)),
    "themes": ("theme label side people share low high words", _themes),
    "subgroups": ("side point subgroup people of share low high column audited", _subgroups),
    "campaigns": ("campaign people with_own_words quote row id", _campaigns),
    "needs_answer": ("side quote row id", lambda summary: _comments(summary.needs_answer)),
    "attachment_only": ("side quote row id", lambda summary: _comments(summary.attachment_only)),
}
