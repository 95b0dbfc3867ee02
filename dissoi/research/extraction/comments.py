"""Comments or citations, and the row that each is about."""

import numpy as np
import pandas as pd
import pyarrow as pa

from dissoi.errors import InputError
from dissoi.research.extraction.documents import read_whole_columns
from dissoi.tables.categories import tidy_categories
from dissoi.tables.cells import is_blank
from dissoi.tables.table import Source


def read_comments(
    source: Source, text: str | None, link: str | None, ids: pa.Array | None
) -> tuple[list[str], np.ndarray | None]:
    """A table of comments; and with a `link` column, the row whose id each names, or -1."""
    table = read_whole_columns(
        source, {"comments": text, "comments-id": link}, sheet=None, needs="comments"
    )
    filled = ~is_blank(table.cells["comments"])
    comments = table.cells["comments"].filter(filled).to_pylist()
    if link is None:
        return comments, None
    if ids is None:
        raise InputError(
            "--comments-id refers to the ids of the texts. Name their column with --id."
        )
    # Tidied together, so that 7 finds 7.0 and "A1 " finds "a1".
    both = tidy_categories(pa.concat_arrays([ids, table.cells["comments-id"].filter(filled)]))
    own, named = np.split(both.codes, [len(ids)])
    rows = np.flatnonzero(own >= 0)
    index = pd.Index(own[rows])
    if index.has_duplicates:
        row = rows[index.duplicated().argmax()]
        raise InputError(
            f"Row {row + 1} repeats the id {ids[row].as_py()!r}, so its comments could be about "
            "either text. Give each text its own id."
        )
    found = np.append(rows, -1)[index.get_indexer(named)]
    if not (found >= 0).any():
        raise InputError(
            f"No comment's {table.headers['comments-id']!r} is among the texts' ids. "
            "Check --comments-id and --id."
        )
    return comments, found
