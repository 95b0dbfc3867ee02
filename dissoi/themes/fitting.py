"""Themes: the topics of a TAM that is told every document's side."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dissoi.errors import blamed_on_input
from dissoi.frame.marking import MarkingWords
from dissoi.frame.pool import Pool
from dissoi.progress import Progress
from dissoi.themes.model import ThemeModel
from features.matrices import sum_rows
from tam.model import TAM
from tam.priors import Priors

_LEAST_SENTENCES, _MOST_CHOSEN = 40, 10
_MAX_STEMS = 3000
_SWEEPS = 100
# The question's words and function words are gone already, so little is left for the background.
_PRIORS = Priors(topic=0.15, word=0.1, background=1, topical=9, neutral=50, opinion=5)
_LABEL_WORDS, _THEME_WORDS, _THEME_RATIO = 3, 10, 3.5


class FittedThemes(NamedTuple):
    model: ThemeModel
    words: list[dict[int, str]]  # per theme: stem -> spelling
    sentence_themes: np.ndarray  # per sentence of the pool


def fit_themes(
    pool: Pool,
    wording: MarkingWords,
    n_themes: int | None,
    *,
    seed: int,
    workers: int | None,
    progress: Progress,
) -> FittedThemes | None:
    """Themes from the largest down, less any that no words mark. None if there is too little."""
    if n_themes is None:
        if len(pool.sentences) < _LEAST_SENTENCES:
            return None
        n_themes = min(round(np.sqrt(len(pool.sentences)) / 4), _MOST_CHOSEN)
    frequency = pool.words.sum(axis=0)
    commonest = np.argsort(-frequency, kind="stable")[:_MAX_STEMS]
    columns = commonest[frequency[commonest] >= 2]
    if not len(columns):
        return None
    by_sentence = pool.words[:, columns]
    _, first, authors = np.unique(pool.documents, return_index=True, return_inverse=True)
    counts = sum_rows(by_sentence, authors, len(first))
    present, sides = np.unique(pool.sides[first], return_inverse=True)
    tam = TAM(
        n_themes,
        max(len(present), 2),
        priors=_PRIORS,
        n_sweeps=_SWEEPS,
        n_workers=workers,
        random_state=seed,
    )
    with blamed_on_input():
        tam.fit(counts, sides, progress=lambda done: progress("Finding themes", done))

    stems = [pool.meaning.corpus.tokens.stems[at] for at in columns.tolist()]
    model = ThemeModel(tam, stems, list(range(n_themes)), [])
    sizes = np.bincount(model.assign_counts(counts), pool.weights[first], n_themes + 1)[1:]
    topics = model.assign_counts(by_sentence) - 1
    words = {
        topic: wording.marks(topics == topic, topics != topic, _THEME_WORDS, _THEME_RATIO)
        for topic in np.argsort(-sizes, kind="stable").tolist()
        if sizes[topic]
    }
    words = {topic: found for topic, found in words.items() if found}
    if not words:
        return None
    labels = [", ".join([*found.values()][:_LABEL_WORDS]) for found in words.values()]
    model = replace(model, topics=list(words), labels=labels)
    return FittedThemes(model, list(words.values()), model.assign_counts(by_sentence))
