"""Quotes and pairs as the paper chooses them, or as a classic selector does."""

from typing import Any

import numpy as np

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from features.matrices import word_features
from lexrank.comparative import ComparativeLexRank
from lexrank.pairs import ScoredPair
from lexrank.selectors import EVERYDAY_SETTINGS, select


def choose_classically(
    corpus: Corpus,
    assignment: Assignment,
    sentences: np.ndarray,
    n: int,
    method: str | None,
    paper: bool,
) -> tuple[list[list[int]], list[ScoredPair]]:
    """Each side's quotes, best first, and the pairs, from among these sentences of the corpus."""
    documents = corpus.sentences.document[sentences]
    settings: dict[str, Any] = EVERYDAY_SETTINGS
    if paper:
        # It knows no form letters, so every copy is a node. Only sides that it discovers get IDF.
        sure = assignment.documents[documents].max(axis=1) >= ComparativeLexRank.confidence
        sentences = np.repeat(sentences, corpus.people()[documents] * sure)
        sides = assignment.sentences[sentences]
        settings = {"self_loops": True, "idf": not assignment.given.any()}
    else:
        sides = np.eye(len(assignment.names))[assignment.document_sides[documents]]
    counts = word_features(corpus.tokens.take(sentences), stop_words=False).counts
    picks = select(method or "comparative", counts, n, sides, **settings)
    is_first_copy = np.diff(sentences, prepend=-1) != 0
    pairs = ComparativeLexRank(**settings).fit(counts, sides).micro(n, among=is_first_copy)
    return (
        [list(dict.fromkeys(sentences[own].tolist())) for own in picks],
        [ScoredPair(int(sentences[one]), int(sentences[two]), score) for one, two, score in pairs],
    )
