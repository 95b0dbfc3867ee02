"""`suggest`: the rows most worth labelling next, at the top of a copy of the table."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

from dissoi.answers.corpus import Corpus, build_corpus
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.progress import Progress, silent
from dissoi.settings import ModelSettings, require_at_least
from dissoi.sides import inference
from dissoi.sides.counting import Counter
from dissoi.sides.sample import draw_sample
from dissoi.tables.categories import tidy_categories
from dissoi.tables.cells import as_text
from dissoi.tables.grid import name_key
from dissoi.tables.output import write_csv, write_outputs
from dissoi.tables.table import ORIGINAL_ROW, Source, path_of, whole_table
from tam.blas import one_thread

FILES = ("to_label.csv",)
RANK, NEW_SIDE = "dissoi_suggested", "side"
_SKIPPED = 0  # in place of a rank
_LABEL_NOISE = 1.0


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
    embeddings: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Suggestions:
    """Choose the `rows` unlabelled answers whose sides would teach `infer` the most.

    `side` is the column of labels so far, which may be empty. Without it, one is added.
    """
    require_at_least(1, rows=rows)
    settings = ModelSettings(seed=seed, embeddings=embeddings, infer=True)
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
    chosen = _choose(corpus, is_labelled | is_skipped, rows, settings, progress)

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


def _were_offered(table: pd.DataFrame) -> np.ndarray:
    ranks = [at for at, name in enumerate(table.columns) if name_key(name) == name_key(RANK)]
    return (table.iloc[:, ranks].map(str.strip) != "").any(axis=1).to_numpy(dtype=bool)


def _choose(
    corpus: Corpus, is_settled: np.ndarray, n: int, settings: ModelSettings, progress: Progress
) -> np.ndarray:
    """Rows, from 0."""
    progress("Choosing rows", 0)
    counter = Counter(corpus, "ngrams", None, None, progress)
    sample = draw_sample(counter, settings, labelled_only=False)
    # One label does for a campaign, unless a sender adds words of their own.
    campaigns = corpus.campaign_of_row[corpus.rows]
    repeats = np.isin(campaigns, corpus.campaign_of_row[is_settled]) & ~corpus.has_own_words
    known = np.append(corpus.document_of_row[is_settled], np.flatnonzero(repeats))
    weighty = corpus.weighty()
    weighty = weighty[~np.isin(weighty, known)][:n]
    is_known = np.isin(sample.documents, np.append(known, weighty))
    if is_known.all() and not len(weighty):
        raise InputError("Every answer has a side or was skipped, so there is nothing to suggest.")
    places = inference.coordinates(sample, None, settings.embeddings, progress)
    doubt = np.ones(len(sample))
    if (sample.sides != NO_SIDE).any():
        logits = inference.learn(sample, sample.sides, len(corpus.responses.side_names), places)[0]
        doubt = 1 - special.softmax(logits, axis=1).max(axis=1)
    picks = _most_informative(places, doubt * sample.has_evidence, is_known, n - len(weighty))
    return corpus.rows[np.append(weighty, sample.documents[picks])]


@one_thread()
def _most_informative(
    places: np.ndarray, doubt: np.ndarray, is_known: np.ndarray, n: int
) -> list[int]:
    """One by one, the answer whose label would most lower a linear model's variance on all."""
    known, spread = places[is_known], places.T @ places
    covariance = np.linalg.inv(np.eye(places.shape[1]) + known.T @ known / _LABEL_NOISE)
    pulls, is_open, picks = places @ covariance, ~is_known, []
    for _ in range(min(n, int(is_open.sum()))):
        variances = _LABEL_NOISE + (pulls * places).sum(axis=1)
        gains = doubt * (pulls @ spread * pulls).sum(axis=1) / variances
        best = int(np.where(is_open, gains, -np.inf).argmax())
        pulls -= np.outer(places @ pulls[best], pulls[best] / variances[best])
        is_open[best] = False
        picks.append(best)
    return picks
