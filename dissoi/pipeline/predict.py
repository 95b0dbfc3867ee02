"""`predict`: a saved model gives a later wave of answers the same sides and themes."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import NO_SIDE
from dissoi.answers.row_table import numbers, per_row, row_table
from dissoi.coding.describing import Proposals
from dissoi.coding.point_rows import point_rows
from dissoi.models.choosing import choose_models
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
        paper=sides is not None and sides.classifier is None,
        merge_edited=False,
        segmented=model.segmented,
    )
    names, probabilities, warnings, unclear = [""], np.ones((corpus.n_documents, 1)), [], None
    if sides:
        wanted = (embeddings or sides.encoder) if sides.encoder else "none"
        encoder = choose_models(
            [], wanted, "none", languages=corpus.languages, progress=progress
        ).encoder
        found = sides.predict(
            FeatureCounter(corpus, sides.feature_set, parses, lexicon, progress), encoder
        )
        names, probabilities, warnings, unclear = (
            sides.names,
            found.sides,
            found.warnings,
            found.is_unclear,
        )
    rows = row_table(corpus, names, probabilities, modelled=sides is not None, unclear=unclear)
    if sides:
        topics = (found.topics.argmax(axis=1) + 1) * found.topics.any(axis=1)
        rows["topic"] = numbers(per_row(corpus, topics))
    else:
        rows["side"], rows["probability"] = pd.array([None] * len(rows), dtype="str"), np.nan
    points = None
    if frame:
        models, named = frame.models(corpus, embeddings, judge, progress), frame.counter.frame
        with one_thread():
            matches = frame.count(corpus, models)
            if model.taught:
                matches = model.taught.count(corpus, models.encoder, Proposals(named, matches))
                named = Frame(model.taught.labels, [])
        answered = np.where(corpus.document_of_row >= 0, 0, NO_SIDE)
        points = point_rows(responses, [""], answered, named, matches)
        points["side"] = rows["side"].array.take(points["row"].to_numpy() - 1)
    if model.themes:
        themes = model.themes.assign(corpus.tokens, corpus.sentences.document, corpus.n_documents)
        rows["theme"] = numbers(per_row(corpus, themes))
        rows["theme_label"] = (
            rows["theme"].map(dict(enumerate(model.themes.labels, 1))).astype("str")
        )
    return Predictions(rows, warnings, responses.respondents.source, points)
