"""`suggest`: the rows most worth labelling next, at the top of a copy of the table."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from dissoi.answers.corpus import Corpus, build_corpus
from dissoi.answers.reading import read_responses
from dissoi.coding.codes import drawn_rows
from dissoi.errors import InputError
from dissoi.models.choosing import choose_models
from dissoi.progress import Progress, silent
from dissoi.results.coding import SAMPLE
from dissoi.settings import require_at_least
from dissoi.sides.suggestions import rows_to_label
from dissoi.tables.categories import tidy_categories
from dissoi.tables.cells import as_text
from dissoi.tables.grid import name_key
from dissoi.tables.output import write_csv, write_outputs
from dissoi.tables.table import ORIGINAL_ROW, Source, path_of, whole_table

FILES = ("to_label.csv",)
RANK, NEW_SIDE = "dissoi_suggested", "side"
_SKIPPED = 0  # in place of a rank


@dataclass(frozen=True, repr=False)
class Suggestions:
    table: pd.DataFrame  # every row and column of the input, the suggested rows first
    suggested: pd.DataFrame  # row (from 1), id and text, the most useful first
    side: str  # the column to fill in
    source: Path | None

    def __repr__(self) -> str:
        return (
            f"Fill in the column {self.side!r} for the first {len(self.suggested):,} of "
            f"{len(self.table):,} rows. Skip any that take no side."
        )

    def save(self, folder: str | Path) -> None:
        write_outputs(folder, {FILES[0]: partial(write_csv, self.table)}, inputs=[self.source])


def suggest(
    data: Source,
    *,
    text: str | None = None,
    side: str | None = None,
    id: str | None = None,
    sheet: str | None = None,
    group: str | None = None,
    language: str | None = None,
    rows: int = 20,
    random: bool = False,
    embeddings: Any = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Suggestions:
    """Choose the `rows` unlabelled answers whose sides would teach `infer` the most.

    `side` is the column of labels so far, which may be empty. Without it, one is added.
    With `random` they are drawn by lot and marked, so that they can correct the sides' shares.
    """
    require_at_least(1, rows=rows)
    require_at_least(0, seed=seed)
    progress("Reading", 0)
    named = {"text": text, "side": side, "id": id, "group": group}
    table, positions = whole_table(data, named, sheet=sheet)
    headers = table.columns.tolist()
    if side is None and NEW_SIDE in map(name_key, headers):
        raise InputError(
            f"The table has a column {NEW_SIDE!r}. Name the labels' column with --side."
        )
    used = pd.DataFrame({option: table.iloc[:, at] for option, at in positions.items()})
    is_labelled = np.zeros(len(table), dtype=bool)
    if side is not None:
        labels = tidy_categories(as_text(used["side"]))
        is_labelled = labels.codes >= 0
        if len(labels.categories) < 2:
            del used["side"]
    corpus = build_corpus(read_responses(used, **{option: option for option in used}), language)
    is_skipped = _were_offered(table) & ~is_labelled
    progress("Choosing rows", 0)
    if random:
        chosen = _draw(table, corpus, rows, seed)
        is_skipped[chosen] = False
    else:
        models = choose_models(embeddings, "none", corpus.languages, progress=progress)
        chosen = rows_to_label(corpus, is_labelled | is_skipped, rows, models.encoder, seed)

    ranks = pd.Series(np.arange(1, len(chosen) + 1), chosen, dtype="Int64").reindex(table.index)
    others = np.flatnonzero(ranks.isna())
    table = table.drop(columns=RANK, errors="ignore")
    if side is None:
        table.insert(positions["text"], NEW_SIDE, "")
    if ORIGINAL_ROW not in table:
        table.insert(table.shape[1], ORIGINAL_ROW, table.index + 1)
    table.insert(table.shape[1], RANK, ranks.mask(is_skipped, _SKIPPED))
    return Suggestions(
        table.iloc[[*chosen, *others]].reset_index(drop=True),
        pd.DataFrame(
            [
                (row + 1, corpus.respondents.ids[row], corpus.responses.texts[row])
                for row in chosen.tolist()
            ],
            columns=["row", "id", "text"],
        ),
        headers[positions["side"]].strip() if side else NEW_SIDE,
        (path := path_of(data)) and path.absolute(),
    )


def _draw(table: pd.DataFrame, corpus: Corpus, n: int, seed: int) -> np.ndarray:
    """Adds rows to the table's random sample. To be unbiased, it draws labelled ones too."""
    header = next((name for name in table.columns if name_key(name) == name_key(SAMPLE)), SAMPLE)
    marks = [(header, pa.array(table[header].tolist(), pa.string()))] if header in table else []
    is_drawn = drawn_rows(marks, corpus.responses.texts)
    left = np.flatnonzero((corpus.document_of_row >= 0) & ~is_drawn)
    chosen = np.random.default_rng(seed).permutation(left)[:n]
    is_drawn[chosen] = True
    table[header] = is_drawn * 1
    return chosen


def _were_offered(table: pd.DataFrame) -> np.ndarray:
    ranks = [at for at, name in enumerate(table.columns) if name_key(name) == name_key(RANK)]
    return (table.iloc[:, ranks].map(str.strip) != "").any(axis=1).to_numpy(dtype=bool)
