"""Themes: the topics that recur across the restarts of a TAM that knows every document's side."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.answers.sampling import draw_lots
from dissoi.errors import blamed_on_input
from dissoi.settings import Resources
from dissoi.themes.model import STABLE, ThemeModel, presence
from features.cues import is_light
from features.marking import marking_scores
from features.matrices import Features, sum_rows, word_features
from features.names import capitalised, respelled

_MOST_WORDS, _MOST_STEMS, _MOST_SIDES, _MOST_CHOSEN = 500_000, 4000, 4, 10
# Shorter answers make one point each, and their topics only lump unrelated points together.
_LEAST_DOCUMENTS, _LEAST_MEAN_WORDS = 50, 25
_RESTARTS, _LEAST_SHARE = 32, 0.25
_LABEL_WORDS, _THEME_WORDS, _FRAMING_WORDS = 3, 10, 5


class FittedThemes(NamedTuple):
    model: ThemeModel
    words: list[list[str]]  # per theme
    framing: list[list[list[str]]]  # per theme and side


def fit_themes(
    corpus: Corpus,
    sides: np.ndarray,
    sentences: np.ndarray,
    n_themes: int | None,
    seed: int,
    resources: Resources,
) -> FittedThemes | None:
    """The stable themes of these sentences, from the largest down. `sides` is per document."""
    sentences = sentences[~corpus.is_echo[sentences]]
    lengths = np.bincount(corpus.sentences.document[sentences], corpus.tokens.lengths[sentences])
    n_documents = np.count_nonzero(lengths)
    if n_themes is None:
        if n_documents < _LEAST_DOCUMENTS or lengths.sum() < _LEAST_MEAN_WORDS * n_documents:
            return None
        n_themes = min(round(np.sqrt(n_documents) / 4), _MOST_CHOSEN)
    sentences = _sampled(corpus, sides, sentences)
    documents, authors = np.unique(corpus.sentences.document[sentences], return_inverse=True)
    words = _subject_words(corpus, sentences, authors)
    if not words.names:
        return None

    from tam.model import TAM  # with Numba, which short answers do not need

    counts = sum_rows(words.counts, authors, len(documents))
    present, viewpoints = np.unique(sides[documents], return_inverse=True)
    n_viewpoints = len(present) if len(present) <= _MOST_SIDES else 1
    tam = TAM(
        n_themes, n_viewpoints, n_restarts=_RESTARTS, n_workers=resources.workers, random_state=seed
    )
    while True:
        with blamed_on_input():
            tam.fit(counts, viewpoints, progress=partial(resources.progress, "Finding themes"))
        # With more topics than subjects, two topics share one subject's answers at random.
        top = [set(tam.top_words(topic, n=_THEME_WORDS)) for topic in range(tam.n_topics)]
        if not (doubles := _count_doubles(top)):
            break
        tam.set_params(n_topics=tam.n_topics - doubles)
    stable = np.flatnonzero(tam.stability_ >= STABLE)
    if not len(stable):
        return None
    model = ThemeModel(tam, words.names, stable.tolist(), [], _LEAST_SHARE)
    sizes = np.bincount(model.assign_counts(counts), corpus.people()[documents], len(stable) + 1)
    topics = [int(stable[at]) for at in np.argsort(-sizes[1:], kind="stable") if sizes[at + 1]]
    if not topics:
        return None

    shown = [[words.labels[at] for at in tam.top_words(topic, n=_THEME_WORDS)] for topic in topics]
    model = replace(model, topics=topics, labels=[", ".join(own[:_LABEL_WORDS]) for own in shown])
    themes, framing = model.for_passages().assign_counts(words.counts), []
    for number in range(1, len(topics) + 1):
        used = sum_rows(words.counts, np.where(themes == number, authors, -1), len(documents)) > 0
        framing.append(
            [_framing(used, sides[documents] == at, words.labels) for at in range(sides.max() + 1)]
        )
    return FittedThemes(model, shown, framing)


def _count_doubles(top: list[set[int]]) -> int:
    """How many topics have most of their top words from one before them."""
    return sum(
        any(2 * len(own & other) > len(own) for other in top[:at]) for at, own in enumerate(top)
    )


def _sampled(corpus: Corpus, sides: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """Those of whole documents, each once however many sent it, and the same for every seed."""
    documents, lengths = corpus.sentences.document[sentences], corpus.tokens.lengths[sentences]
    sizes = np.bincount(documents, lengths, corpus.n_documents)
    lots = draw_lots(np.ones(len(sizes)), sizes, _MOST_WORDS, sides, seed=0)
    order = np.argsort(lots[documents], kind="stable")
    return np.sort(sentences[order[np.cumsum(lengths[order]) - lengths[order] < _MOST_WORDS]])


def _subject_words(corpus: Corpus, sentences: np.ndarray, authors: np.ndarray) -> Features:
    """Which sentences have each word that could name a subject of some answers but not most."""
    tokens = corpus.tokens.take(sentences)
    tokens = tokens.without(tokens.is_stop_word | is_light(tokens, corpus.language))
    words = word_features(tokens)
    n_documents = authors.max(initial=-1) + 1
    spread = (sum_rows(words.counts, authors, n_documents) > 0).sum(axis=0)
    is_word = [label.isalpha() and (len(label) > 1 or label > "z") for label in words.labels]
    fits = (spread >= np.clip(n_documents // 100, 2, 5)) & (spread <= max(n_documents / 2, 2))
    commonest = np.argsort(-spread, kind="stable")
    words = words.select(commonest[(fits & np.array(is_word, dtype=bool))[commonest]][:_MOST_STEMS])
    capitals = capitalised([corpus.text_of(sentence) for sentence in sentences.tolist()])
    labels = [respelled(label, capitals) for label in words.labels]
    return Features(presence(tokens, words.names), words.names, labels)


def _framing(used: sparse.csr_array, is_own: np.ndarray, labels: list[str]) -> list[str]:
    """`used` says which words each document has in its sentences on one theme."""
    speaks = used.sum(axis=1) > 0
    own, others = speaks & is_own, speaks & ~is_own
    scores = marking_scores(
        used[own].sum(axis=0), own.sum(), used[others].sum(axis=0), others.sum()
    )
    return [labels[at] for at in np.argsort(-scores, kind="stable")[:_FRAMING_WORDS] if scores[at]]
