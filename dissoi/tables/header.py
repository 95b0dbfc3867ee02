"""Finding the header among the first rows of a text file or worksheet."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from dissoi.tables.grid import matching, name_key

HEAD_ROWS = 200
# Columns of Qualtrics and SurveyMonkey whose data always has a digit or begins with "R_".
_SYSTEM_COLUMNS = {"responseid", "startdate", "enddate", "respondentid", "collectorid"}
_SYSTEM_VALUE = re.compile(r"\d|^R_")
_SUBHEADING = "open-ended response"


class Header(NamedTuple):
    row: int
    names: list[str]
    labels: list[str]
    first_data_row: int
    found: int  # how many of the wanted columns it has


def find_header(rows: Sequence[list[str]], wanted: Sequence[str]) -> Header | None:
    """The row that names the wanted columns, or else the first that is as wide as the table."""
    filled = {
        at: cells
        for at, row in enumerate(rows)
        if (cells := [position for position, cell in enumerate(row) if cell.strip()])
    }
    if not filled:
        return None
    titles = _titles(filled)
    first_full = next(at for at in filled if at not in titles)
    candidates = [_header_at(rows, at, wanted) for at in filled if at <= first_full]
    best = max(candidates, key=lambda header: (header.found, header.row not in titles))
    # Further down is normally data, where an answer may begin like a mistyped column name.
    for at in filled:
        if best.found == len(wanted) and (best.row not in titles or not wanted):
            break
        if at > first_full and at not in titles and _is_late_header(rows, at, wanted, filled):
            return _header_at(rows, at, wanted)
    return best


def _titles(filled: dict[int, list[int]]) -> set[int]:
    """Rows that are narrower or much emptier than the rows at the end."""
    body = list(filled.values())[len(filled) // 2 :]
    count, last = median_high(map(len, body)), median_high(cells[-1] for cells in body)
    return {
        at
        for at, cells in filled.items()
        if len(cells) < count and (cells[-1] < last or 2 * len(cells) < count)
    }


def _is_late_header(
    rows: Sequence[list[str]], at: int, wanted: Sequence[str], filled: dict[int, list[int]]
) -> bool:
    row, columns = rows[at], {}
    for name in wanted:
        if not (found := matching(name, row)):
            return False
        columns[found[0]] = name
    exact = all(name_key(row[column]) == name_key(name) for column, name in columns.items())
    recurs = any(
        later[column : column + 1] == [row[column]]
        for later in rows[at + 1 :]
        for column in columns
    )
    return not recurs and (exact or len(columns) > 1 or at - 1 not in filled)


def _header_at(rows: Sequence[list[str]], at: int, wanted: Sequence[str]) -> Header:
    names, below = rows[at], rows[at + 1 : at + 3]
    extra = next((n for n, row in enumerate(below, 1) if any(map(_is_import_id, row))), 0)
    labelled = extra == 2 or bool(below and _is_label_row(names, below[0], below[-1]))
    labels = below[0][: len(names)] if labelled else []
    found = sum(bool(matching(name, names, labels)) for name in wanted)
    return Header(at, names, labels, at + 1 + max(extra, labelled), found)


def _is_import_id(cell: str) -> bool:
    return cell.lstrip().startswith(('{"ImportId"', "{'ImportId'"))


def _is_label_row(names: list[str], row: list[str], first_data: list[str]) -> bool:
    """In whatever language, labels show by what they put in the survey tool's own columns."""
    if any(name_key(cell[:50]) in (_SUBHEADING, "responseid") for cell in row):
        return True
    system = [
        (label, value)
        for name, label, value in zip(names, row, first_data, strict=False)
        if name_key(name[:50]).replace(" ", "") in _SYSTEM_COLUMNS and _SYSTEM_VALUE.search(value)
    ]
    if not system or any(_SYSTEM_VALUE.search(label) for label, _ in system):
        return False
    # One blank cell could be a person's, unless a question spans columns or says "Response".
    return (
        len(system) > 1
        or bool(system[0][0].strip())
        or any(not name or cell == "Response" for name, cell in zip(names, row, strict=False))
    )
