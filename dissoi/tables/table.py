"""The named columns of any source, as strings."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from dissoi.tables.cells import as_text, cell_text
from dissoi.tables.folders import read_folder
from dissoi.tables.formats import frame_grid, read_stream, refuse_size
from dissoi.tables.grid import Grid, name_key, shorten

type Source = str | os.PathLike[str] | pd.DataFrame | Iterable[Any]
MAX_ROWS = 10_000_000
MAX_CELL_BYTES = 10_000_000
ORIGINAL_ROW = "dissoi_row"  # in the copies of a table that are written to be filled in
_WORDS_IN_AN_ANSWER = 6


class Table(NamedTuple):
    cells: dict[str, pa.Array]  # by option name; a repeated option is "text", "text 2", ...
    headers: dict[str, str]
    positions: dict[str, int]

    def keys_of(self, option: str) -> list[str]:
        return [key for key in self.cells if key.split()[0] == option]


def read_table(
    source: Source, columns: Mapping[str, str | None], *, sheet: str | None = None
) -> pd.DataFrame:
    """Read the columns that the values name, under their keys. None is skipped; blank is ""."""
    cells = read_columns(source, columns, sheet=sheet).cells
    return pd.DataFrame({name: pd.array(column, dtype="str") for name, column in cells.items()})


def is_standard_input(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and str(source) == "-"


def path_of(source: Source) -> Path | None:
    if isinstance(source, str | os.PathLike) and not is_standard_input(source):
        return Path(os.path.expanduser(source))
    return None


def read_columns(
    source: Source,
    columns: Mapping[str, str | None],
    *,
    sheet: str | None,
    needs: str | None = None,
    also: Callable[[str], bool] = lambda header: False,
) -> Table:
    """The option `needs` may go unnamed if there is only one column.

    The columns whose headers pass `also` come as if an option of that name had named them.
    """
    grid, positions = locate(source, columns, sheet=sheet, needs=needs)
    if not positions:
        raise InputError(f"Name a column to read. The columns are:{grid.listing()}")
    positions |= {f"also {at}": at for at, name in enumerate(grid.names) if also(name)}
    cells = {option: grid.column(position) for option, position in positions.items()}
    first = next(iter(cells))
    if (rows := _data_rows(grid, positions[first], cells[first])) is not None:
        cells = {option: column.take(rows) for option, column in cells.items()}
    for column in cells.values():
        _check_size(column)
    headers = {option: grid.title(at) for option, at in positions.items()}
    return Table(cells, headers, positions)


def whole_table(
    source: Source, columns: Mapping[str, str | None], *, sheet: str | None
) -> tuple[pd.DataFrame, dict[str, int]]:
    """Every column, with the rows that `read_columns` gives, and where the named ones are."""
    grid, positions = locate(source, columns, sheet=sheet, needs="text")
    cells = [grid.column(at) for at in range(len(grid.names))]
    table = pd.DataFrame({at: pd.array(column, dtype="str") for at, column in enumerate(cells)})
    if (rows := _data_rows(grid, positions["text"], cells[positions["text"]])) is not None:
        table = table.iloc[rows].reset_index(drop=True)
    return table.set_axis(grid.names, axis=1), positions


def _data_rows(grid: Grid, position: int, cells: pa.Array) -> np.ndarray | None:
    """Less the spacers, and back in the original's order. None is all rows as they stand."""
    rows = np.delete(np.arange(len(cells)), grid.spacer_rows(position, cells))
    for at, name in enumerate(grid.names):
        if name_key(name) == name_key(ORIGINAL_ROW):
            numbers = pd.to_numeric(grid.column(at).take(rows).to_pandas(), errors="coerce")
            numbers = numbers.where(numbers <= len(rows))  # such as a total; added rows go last
            if np.array_equal(np.sort(numbers.dropna()), np.arange(numbers.count()) + 1):
                return rows[np.argsort(numbers.to_numpy(), kind="stable")]
    return rows if len(rows) < len(cells) else None


def locate(
    source: Source, columns: Mapping[str, str | None], *, sheet: str | None, needs: str | None
) -> tuple[Grid, dict[str, int]]:
    """The whole table, and the position of each named column in it."""
    named = {option: str(name) for option, name in columns.items() if name is not None}
    grid = _open(source, list(named.values()), sheet)
    positions = {key: grid.find(name, key.split()[0]) for key, name in named.items()}
    if needs and needs not in positions:
        positions[needs] = _only_column(grid, needs, is_file=isinstance(source, str | os.PathLike))
    return grid, positions


def _open(source: Source, wanted: list[str], sheet: str | None) -> Grid:
    if not isinstance(source, str | os.PathLike):
        return _in_memory(source)
    try:
        if (path := path_of(source)) is None:
            if sys.stdin.isatty():
                raise InputError("Nothing is piped to standard input. Name a file instead of -.")
            return read_stream(sys.stdin.buffer, "", wanted, sheet)
        if path.is_dir():
            return read_folder(path)
        refuse_size(path.stat().st_size)
        with path.open("rb") as file:
            suffix = Path(path.name.lower().removesuffix(".gz")).suffix
            return read_stream(file, suffix, wanted, sheet)
    except FileNotFoundError as error:
        raise InputError(f"Cannot read {source}: the file does not exist.") from error
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or source}: {error.strerror}.") from error


def _in_memory(source: Any) -> Grid:
    if isinstance(source, pd.Series):
        return frame_grid(source.to_frame("text" if source.name is None else source.name))
    if isinstance(source, pd.DataFrame | Mapping):
        frame = pd.DataFrame(source)
        named_index = [name for name in frame.index.names if name and name not in frame.columns]
        return frame_grid(frame.reset_index(named_index) if frame.shape[1] > 1 else frame)
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise InputError(f"Cannot read a {type(source).__name__}. Give a path, DataFrame or list.")
    values = list(source)
    if values and isinstance(values[0], Mapping | list | tuple):
        return frame_grid(pd.DataFrame(values))
    return Grid(["text"], lambda _: as_text(values))


def _only_column(grid: Grid, option: str, *, is_file: bool) -> int:
    filled = [at for at, name in enumerate(grid.names) if name.strip()]
    if len(grid.names) != 1 and (len(filled) != 1 or not is_file):
        raise InputError(f"Choose a column with --{option}. The columns are:{grid.listing()}")
    position = filled[0] if filled else 0
    name = cell_text(grid.names[position]).strip()
    if is_file and len(name.split()) >= _WORDS_IN_AN_ANSWER and not name.endswith(("?", ":")):
        raise InputError(
            f"The first line could be a header or an answer: {shorten(name)}\n"
            f"If it is a header, pass --{option} '#1'. If not, add a header above it."
        )
    return position


def _check_size(column: pa.Array) -> None:
    if not len(column):
        raise InputError("The table has no data rows.")
    if len(column) > MAX_ROWS:
        raise InputError(f"The table has {len(column):,} rows; the limit is {MAX_ROWS:,}.")
    sizes = pc.binary_length(column).to_numpy()
    if sizes.max() > MAX_CELL_BYTES:
        raise InputError(
            f"Row {sizes.argmax() + 1} has a cell of {sizes.max():,} bytes; "
            f"the limit is {MAX_CELL_BYTES:,}."
        )
