"""CSV and its kin. Arrow parses regular files; the rest are walked record by record."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dissoi.errors import InputError
from dissoi.tables.cells import as_text, unescape_formulas
from dissoi.tables.grid import Grid, name_key, shorten
from dissoi.tables.header import HEAD_ROWS, Header, find_header
from dissoi.tables.stray_quotes import refuse_swallowed_rows

_SEPARATORS = ",;\t|"
_ONE_COLUMN = ""
_DECLARED = re.compile(r'"?sep=([\t -~])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_HEAD_CHARACTERS = 1 << 20
_MOSTLY = 0.8


class _Record(NamedTuple):
    cells: list[str]  # none for a blank line
    end: int


class _Layout(NamedTuple):
    separator: str
    header: Header
    head: list[_Record]

    @property
    def regularity(self) -> float:
        """The share of data rows that are as wide as the header."""
        rows = [record.cells for record in self.head[self.header.first_data_row :] if record.cells]
        return sum(len(row) == len(self.header.names) for row in rows) / len(rows) if rows else 1

    @property
    def is_spaced(self) -> bool:
        """Whether a space follows each separator in the header, as it would in prose."""
        return {name[0] for name in self.header.names[1:] if name} == {" "}

    @property
    def is_table(self) -> bool:
        if len(self.header.names) < 2:
            return False
        return not self.is_spaced or (self.header.found > 0 and self.regularity >= _MOSTLY)


def read_delimited(text: str, wanted: Sequence[str]) -> Grid:
    declared = _DECLARED.match(text)
    start = declared.end() if declared else 0
    head = text[start : start + _HEAD_CHARACTERS]
    layout = _choose_layout(head, declared[1] if declared else _SEPARATORS, wanted)
    header = layout.header
    start += layout.head[header.first_data_row - 1].end
    body, columns = text[start:], None
    if layout.separator and not layout.is_spaced:
        columns = _parse_regular(body, layout.separator, len(header.names))
    if columns is None:
        first_line = len(text[:start].encode().splitlines()) + 1
        columns = list(map(as_text, _parse_irregular(body, layout, first_line)))
    if layout.separator:
        refuse_swallowed_rows(columns, layout.separator, text)
    return Grid(
        unescape_formulas(as_text(header.names)).to_pylist(),
        lambda position: unescape_formulas(columns[position]),
        header.labels,
        has_spacer_rows=len(columns) > 1,
    )


def _choose_layout(head: str, separators: str, wanted: Sequence[str]) -> _Layout:
    layouts = []
    for separator in [*filter(head.__contains__, separators), _ONE_COLUMN]:
        records = list(islice(_records(head, separator), HEAD_ROWS))
        header = find_header([record.cells for record in records], wanted)
        if header is None:
            raise InputError("The file is empty.")
        layouts.append(layout := _Layout(separator, header, records))
        if header.found == len(wanted) > 1 and layout.is_table and layout.regularity == 1:
            return layout  # no other separator can do better
    one_column = layouts.pop()
    table = max(
        (layout for layout in layouts if layout.is_table),
        key=lambda layout: (layout.header.found, layout.regularity, len(layout.header.names)),
        default=one_column,
    )
    # A whole line begins like its first cell, so against a table a prefix proves nothing.
    named = name_key(one_column.header.names[0]) in map(name_key, wanted)
    if named and one_column.header.found > table.header.found:
        return one_column
    # Nor is a line above a "table" its title if few rows fit that table.
    if table.header.row > one_column.header.row and not table.header.found:
        return table if table.regularity >= _MOSTLY else one_column
    return table


def _records(text: str, separator: str) -> Iterator[_Record]:
    """A quotation mark that does not enclose a whole cell is text, and so swallows no rows."""
    mark = re.escape(separator)
    field = re.compile(
        rf'(?:( *+)"((?:[^"]++|"")*+)" *+|([^{mark}\r\n]*+))(?:({mark or "(?!)"})|\r*\n|\r|\Z)'
    )
    cells: list[str] = []
    for found in field.finditer(text):
        padding, quoted, bare, more = found.groups()
        cells.append(bare if quoted is None else padding + quoted.replace('""', '"'))
        if more is None:
            is_blank_line = len(cells) == 1 and quoted is None and not bare.strip()
            yield _Record([] if is_blank_line else cells, found.end())
            cells = []


def _parse_regular(body: str, separator: str, width: int) -> list[pa.ChunkedArray] | None:
    """Nothing if rows are ragged, or if a stray quotation mark could make Arrow merge them."""
    mark, data = re.escape(separator), pa.array([body], pa.large_binary())
    cell = rf'(?:"(?:[^"]|"")*"| *(?:[^" {mark}\r\n][^{mark}\r\n]*)?)'
    if not pc.match_substring_regex(data, rf"\A{cell}(?:[{mark}\r\n]{cell})*\z").true_count:
        return None
    names = [str(position) for position in range(width)]
    try:
        return csv.read_csv(
            pa.BufferReader(data[0].as_buffer()),
            csv.ReadOptions(block_size=1 << 24, column_names=names),
            csv.ParseOptions(delimiter=separator, newlines_in_values=True),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        ).columns
    except pa.ArrowInvalid:
        return None


def _parse_irregular(body: str, layout: _Layout, first_line: int) -> list[list[str]]:
    width, is_spaced = len(layout.header.names), layout.is_spaced
    columns: list[list[str]] = [[] for _ in range(width)]
    start, previous = 0, layout.header.names
    for cells, end in _records(body, layout.separator):
        if is_spaced:
            cells[1:] = [cell.removeprefix(" ") for cell in cells[1:]]
        if cells and len(cells) != width:
            if problem := _misfit(cells, previous, layout):
                line = first_line + len(body[:start].encode().splitlines())
                raise InputError(
                    f"Line {line} has {len(cells)} cells, but the header has {width}: "
                    f"{shorten(body[start:end])}\n{problem}"
                )
            cells += [""] * (width - len(cells))
        for column, cell in zip(columns, cells, strict=False):
            column.append(cell)
        start, previous = end, cells
    return columns


def _misfit(cells: list[str], previous: list[str], layout: _Layout) -> str | None:
    """Why a ragged row is unsafe to read. Empty cells too few or too many at its end are safe."""
    width = len(layout.header.names)
    if len(cells) < width:
        if any(cell.startswith('"') for cell in previous + cells):
            return "Look for a stray quotation mark on this line or the one before."
        if previous and " " not in previous[0].strip() and " " in cells[0].strip():
            return "If it continues the line before, put quotation marks around the whole cell."
        return None
    cut_in_prose = layout.regularity >= _MOSTLY and any(cell[:1] == " " for cell in cells[1:width])
    if cut_in_prose or any(cell.strip() for cell in cells[width:]):
        return (
            f"Put quotation marks around a cell that holds {layout.separator!r}, "
            "and double those inside it."
        )
    return None
