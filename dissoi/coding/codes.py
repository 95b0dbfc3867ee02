"""What a person has coded: labels joined by "|" in one column, or the ticks of an audit."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

import numpy as np
import pyarrow as pa

from dissoi.errors import InputError
from dissoi.results.coding import CHECKED, MAX_POINTS, SAMPLE, TICK
from dissoi.tables.categories import category_key, is_slip, tidy_categories
from dissoi.tables.cells import as_text
from dissoi.tables.grid import name_key, shorten

NO_POINT = "none"
_YES = {"x", "1", "y", "yes", "true", "ok", "✓", "✔", "☑", "×"}
_NO = {"", "0", "n", "no", "false", "-", "☐"}
_FEW = 2  # a label that is used more often is meant


class CodeColumns(NamedTuple):
    """A `--codes` column as typed, with the columns of an audit that stand beside it."""

    header: str
    cells: pa.Array
    beside: Sequence[tuple[str, pa.Array]] = ()  # headers and cells


@dataclass(frozen=True)
class Codes:
    labels: list[str]
    rows: np.ndarray  # those that are coded, from 0
    members: np.ndarray  # those rows by labels
    is_drawn: np.ndarray  # per row of the table: whether it is in the random sample
    is_ticked: bool  # whether these are an audit's ticks, with a column for every point


def drawn_rows(beside: Sequence[tuple[str, pa.Array]], texts: Sequence[str]) -> np.ndarray:
    """Which rows these columns mark as a random sample."""
    for header, cells in reversed(beside):
        if name_key(header) == name_key(SAMPLE):
            return _Reader(texts, {}).marks(header, cells)
    return np.zeros(len(texts), dtype=bool)


def read_codes(columns: CodeColumns, texts: Sequence[str], known: Sequence[str] = ()) -> Codes:
    """The `known` labels, those of a frame, keep their spelling and are never taken for slips."""
    reader = _Reader(texts, {category_key(label): label for label in known})
    is_drawn = drawn_rows(columns.beside, texts)
    is_ticked = name_key(columns.header) == name_key(CHECKED)
    labels, rows, members = reader.ticks(columns) if is_ticked else reader.lists(columns)
    if not len(rows):
        wanted = "an x beside each row that you have checked" if is_ticked else "labels"
        raise InputError(f"No row is coded: the column {columns.header!r} needs {wanted}.")
    if not labels and not known:
        raise InputError(f"The column {columns.header!r} names no point.")
    return Codes(labels, rows, members, is_drawn, is_ticked)


def split_codes(
    cells: pa.Array, header: str, known: Collection[str] = ()
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The labels, the rows that have any, and those rows by labels. `known` keys stay whole."""
    typed = tidy_categories(cells)
    parts = [[c] if category_key(c) in known else c.split("|") for c in typed.categories]
    cell_of_part = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    named = tidy_categories(as_text([part for own in parts for part in own] + [""]))
    labels = named.categories.tolist()
    if len({*map(category_key, labels), *known} - {NO_POINT}) > MAX_POINTS:
        raise InputError(
            f"The column {header!r} has {len(labels):,} different labels, and the limit is "
            f"{MAX_POINTS}. Join a row's labels with |."
        )
    by_cell = np.zeros((len(parts) + 1, len(labels) + 1), dtype=bool)  # blanks go last
    by_cell[cell_of_part, named.codes[:-1]] = True
    rows = np.flatnonzero(by_cell[:, :-1].sum(axis=1)[typed.codes])
    return labels, rows, by_cell[typed.codes[rows], :-1]


@dataclass(frozen=True)
class _Reader:
    texts: Sequence[str]
    known: dict[str, str]  # labels by key

    def ticks(self, columns: CodeColumns) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Columns under one label are one point."""
        rows = np.flatnonzero(self.marks(columns.header, columns.cells))
        labels, ticked = dict[str, str](), dict[str, np.ndarray]()
        for header, cells in columns.beside:
            if not name_key(header).startswith(TICK):
                continue
            label, marks = " ".join(header.partition(":")[2].split()), self.marks(header, cells)
            if key := category_key(label):
                labels.setdefault(key, self.known.get(key, label))
                ticked[key] = ticked.get(key, False) | marks[rows]
            elif marks.any():
                advice = f"Type the new point's label after {TICK!r} in that header."
                self.refuse(int(marks.argmax()), header, cells, advice)
        if not labels:
            raise InputError(f"No column beside {columns.header!r} is headed '{TICK} LABEL'.")
        return list(labels.values()), rows, np.column_stack(list(ticked.values()))

    def lists(self, columns: CodeColumns) -> tuple[list[str], np.ndarray, np.ndarray]:
        names, rows, members = split_codes(columns.cells, columns.header, self.known)
        keys = [category_key(name) for name in names]
        uses = dict(zip(keys, members.sum(axis=0).tolist(), strict=True))
        labels = dict(zip(keys, names, strict=True)) | self.known
        for at, key in enumerate(keys):
            doubted, doubt = members[:, at], _doubt(key, labels, uses, self.known)
            if key == NO_POINT and key not in self.known:
                doubted = doubted & (members.sum(axis=1) > 1)
                doubt = f"{NO_POINT!r} is for a row that makes no point, so it stands alone."
            if doubt and doubted.any():
                self.refuse(int(rows[doubted.argmax()]), columns.header, columns.cells, doubt)
        points = [at for at, key in enumerate(keys) if key != NO_POINT or key in self.known]
        return [labels[keys[at]] for at in points], rows, members[:, points]

    def marks(self, header: str, cells: pa.Array) -> np.ndarray:
        encoded = cells.dictionary_encode()
        places = encoded.indices.to_numpy()
        keys = [category_key(typed).rstrip("\ufe0f") for typed in encoded.dictionary.to_pylist()]
        for at, key in enumerate(keys):
            if key not in _YES | _NO:
                row = int(np.argmax(places == at))
                self.refuse(row, header, cells, "Type x or 1, or leave it blank.")
        return np.array([key in _YES for key in keys])[places]

    def refuse(self, row: int, header: str, cells: pa.Array, advice: str) -> NoReturn:
        raise InputError(
            f"Row {row + 1} ({shorten(self.texts[row])!r}) has {shorten(cells[row].as_py())!r} in "
            f"the column {shorten(header)!r}. {advice}"
        )


def _doubt(key: str, labels: dict[str, str], uses: dict[str, int], known: dict[str, str]) -> str:
    """Why this label may not be meant, or nothing."""
    if key in known:
        return ""
    otherwise = "or if it is a point of its own, list it in a --frame file."
    are_labels = [category_key(part) in labels for part in re.split(r"[,;]", key)]
    if len(are_labels) > 1 and (any if uses[key] <= _FEW else all)(are_labels):
        return f"Join several labels with |, {otherwise}"
    for other, label in (labels | {NO_POINT: NO_POINT}).items():
        is_settled = other in known or other == NO_POINT or uses[key] <= uses[other]
        if is_settled and (other in known or uses[key] <= _FEW) and is_slip(key, other):
            return f"{labels[key]!r} looks like a slip for {label!r}. Correct the cell, {otherwise}"
    return ""
