"""`predict`: a saved model gives a later wave of answers the same sides and themes."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus, build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import NO_SIDE
from dissoi.answers.row_table import numbers, per_row, row_table
from dissoi.coding.describing import Proposals
from dissoi.coding.point_rows import point_rows
from dissoi.coding.taught import TaughtModel
from dissoi.frame.saved import SavedFrame
from dissoi.models.choosing import Models, saved_models
from dissoi.progress import Progress, silent
from dissoi.results.coding import Frame
from dissoi.saved.model import Model
from dissoi.sides.counting import FeatureCounter
from dissoi.tables.output import write_csv, write_outputs
from dissoi.tables.table import Source
from dissoi.writers.terminal import describe_rows
from tam.blas import one_thread

FILES = ("rows.csv", "points.csv")


@dataclass(frozen=True, repr=False)
class Predictions:
    rows: pd.DataFrame
    warnings: list[str]
    source: Path | None
    point_rows: pd.DataFrame | None = None  # as a summary's; None where the model has no frame

    def __repr__(self) -> str:
        return describe_rows(self.rows)

    def save(self, folder: str | Path) -> None:
        tables = zip(FILES, (self.rows, self.point_rows), strict=True)
        files = {name: partial(write_csv, table) for name, table in tables if table is not None}
        write_outputs(folder, files, inputs=[self.source])


def predict(
    model: Model | str | Path,
    data: Source,
    *,
    text: str | None = None,
    id: str | None = None,
    sheet: str | None = None,
    parses: str | Path | None = None,
    lexicon: str | Path | None = None,
    embeddings: Any = None,
    judge: Any = None,
    progress: Progress = silent,
) -> Predictions:
    """Each row's side, points and theme under `model`, or under the model saved at that path."""
    model = model if isinstance(model, Model) else Model.load(model)
    progress("Reading", 0)
    # A model of format 1 learned from text with its contact details, and writes no text.
    is_format_1 = not model.segmented
    responses = read_responses(data, text=text, id=id, sheet=sheet, keep_contacts=is_format_1)
    progress("Predicting", 0)
    sides, frame = model.sides, model.frame
    corpus = build_corpus(
        responses,
        sides.language if sides else frame.language if frame else None,
        paper=model.whole_letters,
        merge_edited=False,
        segmented=model.segmented,
    )
    models = saved_models(model.pretrained, embeddings, judge, corpus.languages, progress)
    if sides:
        counter = FeatureCounter(corpus, sides.feature_set, parses, lexicon, progress)
        found = sides.predict(counter, models.encoder if sides.encoder else None)
        rows = row_table(corpus, sides.names, found.sides, modelled=True, unclear=found.is_unclear)
        topics = (found.topics.argmax(axis=1) + 1) * found.topics.any(axis=1)
        rows["topic"] = numbers(per_row(corpus, topics))
    else:
        rows = row_table(corpus, [""], np.zeros((corpus.n_documents, 1)), modelled=False)
    if model.themes:
        themes = model.themes.assign(corpus.tokens, corpus.sentences.document, corpus.n_documents)
        rows["theme"] = numbers(per_row(corpus, themes))
        labels = dict(enumerate(model.themes.labels, 1))
        rows["theme_label"] = rows["theme"].map(labels).astype("str")
    points = _points(frame, model.taught, corpus, models, rows["side"]) if frame else None
    return Predictions(rows, found.warnings if sides else [], responses.respondents.source, points)


@one_thread()
def _points(
    frame: SavedFrame, taught: TaughtModel | None, corpus: Corpus, models: Models, sides: pd.Series
) -> pd.DataFrame:
    named, matches = frame.counter.frame, frame.count(corpus, models)
    if taught:
        matches = taught.count(corpus, models.encoder, Proposals(named, matches))
        named = Frame(taught.labels, [])
    answered = np.where(corpus.document_of_row >= 0, 0, NO_SIDE)
    points = point_rows(corpus.responses, [""], answered, named, matches)
    return points.assign(side=sides.array.take(points["row"].to_numpy() - 1))
