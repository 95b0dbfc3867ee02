"""Each kind of file as a grid. The kind is told from the content, so that pipes work too."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

import pandas as pd
import pyarrow as pa

from dissoi.errors import InputError, import_extra
from dissoi.tables.cells import as_text, cell_text
from dissoi.tables.decoding import decoded
from dissoi.tables.delimited import read_delimited
from dissoi.tables.grid import Grid, shorten
from dissoi.tables.header import HEAD_ROWS, find_header

MAX_BYTES = 4 * 10**9
_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".parquet", ".sav")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*"')
_SPACE = re.compile(r"\s*")


def read_stream(stream: Any, suffix: str, wanted: Sequence[str], sheet: str | None) -> Grid:
    data = _read_limited(stream)
    if data[:2] == _GZIP:
        with _refusing("gzip", OSError, EOFError, zlib.error):
            data = _read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)))
    if _is_archive(data):
        data, suffix = _only_table(data)
    magic = data[:4]
    if magic in (_ZIP, _OLD_EXCEL):
        return _read_workbook(data, wanted, sheet)
    if sheet is not None:
        raise InputError("--sheet needs a workbook, and this file is not one.")
    if magic == b"PAR1" and (data[-4:] == magic or suffix == ".parquet"):
        return _read_parquet(data)
    if magic in (b"$FL2", b"$FL3"):
        return _read_spss(data)
    if magic == b"%PDF":
        raise InputError("This is a PDF. Export the answers as CSV or xlsx.")
    text = decoded(data)
    if _JSON.match(text) or suffix in (".json", ".jsonl", ".ndjson"):
        return _read_json(text)
    if suffix == ".txt" and not wanted:
        lines = [line for line in re.split(r"[\r\n]", text) if line.strip()]
        if not all("\t" in line for line in lines):
            return Grid(["text"], lambda _: as_text(lines))
    return read_delimited(text, wanted)


def frame_grid(frame: pd.DataFrame, labels: Sequence[str] = ()) -> Grid:
    names = [cell_text(name) for name in frame.columns]
    return Grid(names, lambda position: as_text(frame.iloc[:, position]), labels)


def refuse_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The input is over the limit of {MAX_BYTES / 1e9:g} GB. Split it.")


def _is_archive(data: bytes) -> bool:
    """A zip file that is not a workbook."""
    if not (data.startswith(_ZIP) and zipfile.is_zipfile(io.BytesIO(data))):
        return False
    with _refusing("zip", zipfile.BadZipFile):
        return {"[Content_Types].xml", "mimetype"}.isdisjoint(
            zipfile.ZipFile(io.BytesIO(data)).namelist()
        )


def _only_table(data: bytes) -> tuple[bytes, str]:
    """The content and suffix of the one table in an archive."""
    with _refusing("zip", zipfile.BadZipFile, RuntimeError, EOFError, zlib.error):
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = [PurePosixPath(item.filename) for item in archive.filelist if not item.is_dir()]
        files = [path for path in files if not path.name.startswith(".")]
        tables = [path for path in files if path.suffix.lower() in _TABLE_SUFFIXES] or files
        if len(tables) != 1:
            names = ", ".join(shorten(path.name) for path in tables[:10]) or "nothing"
            raise InputError(f"The zip file should hold one table, but holds {names}. Unpack it.")
        return _read_limited(archive.open(str(tables[0]))), tables[0].suffix.lower()


def _read_limited(stream: Any) -> bytes:
    blocks, size = [], 0
    while block := stream.read(1 << 24):
        refuse_size(size := size + len(block))
        blocks.append(block)
    return b"".join(blocks)


@contextmanager
def _refusing(kind: str, *errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise InputError(f"This is not a readable {kind} file: {error}") from error


def _read_workbook(data: bytes, wanted: Sequence[str], sheet: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with _refusing("Excel or OpenDocument", CalamineError):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet is not None:
            names = [_sheet_named(str(sheet), book.sheet_names)]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in names
        }
    headers = {
        name: header
        for name, rows in sheets.items()
        if (header := find_header([list(map(cell_text, row)) for row in rows[:HEAD_ROWS]], wanted))
    }
    if not headers:
        raise InputError("The worksheet is empty.")
    most = max(header.found for header in headers.values())
    fitting = [name for name, header in headers.items() if header.found == most]
    if len(fitting) > 1 and most == len(wanted):
        raise InputError(f"Several sheets fit. Choose one with --sheet: {', '.join(fitting)}")
    name = max(fitting, key=lambda name: len(sheets[name]))
    header = headers[name]
    rows = sheets[name][header.first_data_row :]
    return Grid(
        header.names,
        lambda position: as_text([cell_text(row[position]) for row in rows]),
        header.labels,
        has_spacer_rows=True,
    )


def _sheet_named(wanted: str, names: list[str]) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    for at, name in enumerate(names, 1):
        if str(at) == wanted:
            return name
    raise InputError(f"No sheet is called {wanted!r}. The sheets are: {', '.join(names)}")


def _read_parquet(data: bytes) -> Grid:
    from pyarrow import parquet

    with _refusing("Parquet", pa.ArrowException, OSError):
        table = parquet.ParquetFile(pa.BufferReader(data)).read()
    return Grid(table.column_names, lambda position: as_text(table.column(position)))


def _read_spss(data: bytes) -> Grid:
    pyreadstat = import_extra("pyreadstat", "spss")
    with _refusing("SPSS", pyreadstat.ReadstatError, pyreadstat.PyreadstatError):
        # Codes declared as missing, such as "Don't know", are sides like any other if labelled.
        frame, meta = pyreadstat.read_sav(io.BytesIO(data), user_missing=True)
    for name in frame.columns:
        labels, values = meta.variable_value_labels.get(name, {}), frame[name]
        for span in meta.missing_ranges.get(name, []):
            values = values.mask(values.between(span["lo"], span["hi"]) & ~values.isin(labels))
        frame[name] = values.astype(object).replace(labels) if labels else values
    return frame_grid(frame, [label or "" for label in meta.column_labels])


def _read_json(text: str) -> Grid:
    """JSON Lines, or one array. Nested fields are named `outer.inner`."""
    decode = json.JSONDecoder(strict=False).raw_decode
    records: list[dict[str, Any]] = []
    at = 0
    with _refusing("JSON", ValueError, RecursionError):
        while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = decode(text, at)
            records += map(_flatten, value if isinstance(value, list) else [value])
    if not records:
        raise InputError("The file is empty.")
    names = list(dict.fromkeys(name for record in records for name in record))
    return Grid(names, lambda at: as_text([cell_text(row.get(names[at])) for row in records]))


def _flatten(value: Any, prefix: str = "") -> dict[str, Any]:
    if not isinstance(value, dict):
        return {"text": value}
    flat: dict[str, Any] = {}
    for name, inner in value.items():
        if isinstance(inner, dict):
            flat |= _flatten(inner, f"{prefix}{name}.")
        else:
            flat[prefix + name] = inner
    return flat
