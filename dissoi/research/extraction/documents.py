"""A table's texts, one document a row, cut into sentences."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.answers.corpus import language_of
from dissoi.answers.non_answers import classify
from dissoi.answers.responses import Status
from dissoi.errors import InputError
from dissoi.tables.cells import in_one_piece
from dissoi.tables.table import Source, Table, path_of, read_columns
from features.language import Language
from features.sentences import Sentences, split_sentences


class Documents(NamedTuple):
    table: Table
    status: np.ndarray  # per row; only answers have sentences
    language: Language
    spans: Sentences  # `document` is the row, from 0
    sentences: list[str]


def read_documents(
    source: Source, columns: dict[str, str | None], sheet: str | None, language: str | None
) -> Documents:
    if (path := path_of(source)) and path.is_dir():
        columns = columns | {name: columns.get(name) or name for name in ("text", "id")}
    table = read_whole_columns(source, columns, sheet, needs="text")
    status = classify(table.cells["text"])
    rows = np.flatnonzero(status == Status.ANSWER)
    if not len(rows):
        raise InputError(
            f"The column {table.headers['text']!r} has no text in it. Is it the right --text?"
        )
    texts = table.cells["text"].take(rows).to_pylist()
    chosen = language_of(texts, language)
    spans = split_sentences(texts, chosen)
    by_row = spans._replace(document=rows[spans.document])
    return Documents(table, status, chosen, by_row, spans.cut_from(texts))


def read_whole_columns(
    source: Source, columns: dict[str, str | None], sheet: str | None, *, needs: str
) -> Table:
    table = read_columns(source, columns, sheet=sheet, needs=needs)
    return table._replace(
        cells={name: in_one_piece(column) for name, column in table.cells.items()}
    )


def join_by_row(texts: pa.Array, rows: np.ndarray, n_rows: int) -> pa.Array:
    """Each row's texts, one a line."""
    offsets = np.concatenate([[0], np.cumsum(np.bincount(rows, minlength=n_rows))])
    lists = pa.LargeListArray.from_arrays(offsets, texts.take(np.argsort(rows, kind="stable")))
    return pc.binary_join(lists, pa.scalar("\n", texts.type))
