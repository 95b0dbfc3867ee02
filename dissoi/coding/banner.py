"""The banner table: every point among everyone, by side and by subgroup, with letters."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from xlsxwriter.utility import xl_col_to_name

from dissoi.results.findings import Point, PointShare, Subgroup
from dissoi.results.summary import SummaryRecord

_COLUMNS = "point label column group letter base people share low high higher_than"


def banner_table(summary: SummaryRecord) -> pd.DataFrame:
    """A line for each cell. `higher_than` has the letters of the significantly lower groups."""
    lines = [line for point in summary.points for line in _cells(summary, point)]
    return pd.DataFrame(lines, columns=_COLUMNS.split())


def _cells(summary: SummaryRecord, point: Point) -> Iterator[tuple[Any, ...]]:
    everyone = sum(side.rows for side in summary.sides)
    counts = point.people, point.share, *point.interval
    yield point.number, point.label, "", "Total", "", everyone, *counts, ""

    # The sides are told apart from a `--by` column, which may well have the same header.
    cells: list[tuple[str | None, int, PointShare | Subgroup]] = []
    if len(summary.sides) > 1:
        cells += [(None, s.rows, own) for s, own in zip(summary.sides, point.sides, strict=True)]
    cells += [(part.column, part.of, part) for part in point.subgroups]
    letters = {
        (column, cell.name): xl_col_to_name(at) for at, (column, _, cell) in enumerate(cells)
    }
    for column, base, cell in cells:
        header = summary.columns.get("side", "Group") if column is None else column
        place = header, cell.name, letters[column, cell.name], base
        lower = " ".join(letters[column, name] for name in cell.higher_than)
        yield point.number, point.label, *place, cell.people, cell.share, *cell.interval, lower
