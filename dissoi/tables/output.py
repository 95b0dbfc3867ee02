"""Writing results: all or nothing, never over the input, and with users' text kept as text."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError
from dissoi.tables.cells import as_text, escape_formulas
from dissoi.tables.folders import text_files

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]",
)
_ROWS_PER_WRITE = 100_000


def check_outputs(
    folder: str | Path, names: Iterable[str], *, inputs: Iterable[Path | None]
) -> None:
    """Refuse now what `write_outputs` would refuse later. Leaves nothing on disk."""
    folder = Path(folder)
    sources = [Path(source) for source in inputs if source is not None and os.path.exists(source)]
    try:
        for target in (folder / name for name in names):
            if target.is_dir():
                raise InputError(f"{target} is a folder. Choose another --out.")
            if any(_is_read_from(target, source) for source in sources):
                raise InputError(
                    f"Writing {target} would overwrite the input. Choose another --out."
                )
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise _unwritable(folder, error) from error


def write_outputs(
    folder: str | Path, files: dict[str, Callable[[Path], object]], *, inputs: Iterable[Path | None]
) -> None:
    """Hand each writer a temporary path, and move the files into place once all have succeeded."""
    folder = Path(folder)
    try:
        # First, since a path such as "new/.." leads nowhere until it has been made.
        folder.mkdir(parents=True, exist_ok=True)
        check_outputs(folder, files, inputs=inputs)
        with tempfile.TemporaryDirectory(prefix=".dissoi-", dir=folder) as staging:
            for name, write in files.items():
                Path(staging, name).parent.mkdir(exist_ok=True)
                write(Path(staging, name))
            for name in files:
                (folder / name).parent.mkdir(exist_ok=True)
                os.replace(Path(staging, name), folder / name)
    except OSError as error:
        raise _unwritable(folder, error) from error


def write_csv(frame: pd.DataFrame, path: str | Path) -> None:
    """UTF-8, without the index. Missing values are empty, and no cell is a formula."""
    with open(path, "wb") as file:
        file.write(_csv_lines([as_text([name]) for name in frame.columns]))
        for start in range(0, len(frame), _ROWS_PER_WRITE):
            rows = frame.iloc[start : start + _ROWS_PER_WRITE]
            file.write(_csv_lines([as_text(column) for _, column in rows.items()]))


def terminal_text(text: str) -> str:
    """Spell out the characters that would steer a terminal. Line feeds and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def _is_read_from(target: Path, source: Path) -> bool:
    target = Path(os.path.realpath(target))
    if not target.exists():
        return False
    if source.is_dir():
        return any(map(target.samefile, text_files(source)))
    return target.samefile(source)


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write to {folder}: {error.strerror or error}. Choose another --out.")


def _csv_lines(columns: list[pa.Array]) -> pa.Buffer:
    # Arrow's own writer quotes every string, and pandas' is several times slower.
    nothing, quote, comma, line_end = pa.array(["", '"', ",", "\n"], pa.large_string())
    special = r'[",;\t\r\n]' + ("|^ *$" if len(columns) == 1 else "")
    fields = []
    for column in map(escape_formulas, columns):
        needs_quotes = pc.match_substring_regex(column, special)
        doubled = pc.replace_substring(column.filter(needs_quotes), '"', '""')
        quoted = pc.binary_join_element_wise(quote, doubled, quote, nothing)
        fields.append(pc.replace_with_mask(column, needs_quotes, quoted))
    fields[-1] = pc.binary_join_element_wise(fields[-1], line_end, nothing)
    lines = pc.binary_join_element_wise(*fields, comma)
    return lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()]
