"""`predict`: a saved model gives a later wave of answers the same sides and themes."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.row_table import numbers, per_row, row_table
from dissoi.progress import Progress, silent
from dissoi.saved.model import Model
from dissoi.tables.output import write_csv, write_outputs
from dissoi.tables.table import Source
from dissoi.writers.terminal import describe_rows

FILES = ("rows.csv",)


@dataclass(frozen=True, repr=False)
class Predictions:
    rows: pd.DataFrame
    warnings: list[str]
    source: Path | None

    def __repr__(self) -> str:
        return describe_rows(self.rows)

    def save(self, folder: str | Path) -> None:
        write_outputs(folder, {FILES[0]: partial(write_csv, self.rows)}, inputs=[self.source])


def predict(
    model: Model | str | Path,
    data: Source,
    *,
    text: str | None = None,
    id: str | None = None,
    sheet: str | None = None,
    parses: str | Path | None = None,
    lexicon: str | Path | None = None,
    progress: Progress = silent,
) -> Predictions:
    """Each row's side and theme under `model`, or under the model saved at that path."""
    model = model if isinstance(model, Model) else Model.load(model)
    progress("Reading", 0)
    responses = read_responses(data, text=text, id=id, sheet=sheet)
    progress("Predicting", 0)
    corpus = build_corpus(
        responses,
        model.sides.language,
        paper=model.sides.classifier is None,
        merge_edited=False,
        segmented=model.segmented,
    )
    found = model.sides.predict(corpus, parses=parses, lexicon=lexicon, progress=progress)
    rows = row_table(corpus, model.sides.names, found.sides, modelled=True)
    topics = (found.topics.argmax(axis=1) + 1) * found.topics.any(axis=1)
    rows["topic"] = numbers(per_row(corpus, topics))
    if model.themes:
        themes = model.themes.assign(corpus.tokens, corpus.sentences.document, corpus.n_documents)
        rows["theme"] = numbers(per_row(corpus, themes))
        rows["theme_label"] = (
            rows["theme"].map(dict(enumerate(model.themes.labels, 1))).astype("str")
        )
    return Predictions(rows, found.warnings, responses.respondents.source)
