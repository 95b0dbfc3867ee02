"""Where clauses lie: by meaning with an encoder, and by their words without one."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from dissoi.models.encoder import Encoder
from features.clauses import ClauseSpans
from features.cues import is_light
from features.language import Language
from features.matrices import Features, indicator, word_features
from features.tokens import Tokens

Vectors = Any  # a row for each text: dense from an encoder, sparse from words


@dataclass(frozen=True)
class MeaningSpace:
    """Encoded vectors, less the direction that all the answers share, which is the question's."""

    encoder: Encoder
    shared: np.ndarray

    @classmethod
    def fit(cls, encoder: Encoder, texts: list[str]) -> Self:
        mean = unit(encoder.encode(texts).sum(axis=0, keepdims=True))[0]
        # Of a few answers, the mean is more what they say than what they were asked.
        return cls(encoder, mean * (len(texts) / (len(texts) + 2)) ** 0.5)

    def vectors(self, clauses: ClauseSpans) -> Vectors:
        encoded = self.encoder.encode(clauses.texts)
        return _in_context(unit(encoded - np.outer(encoded @ self.shared, self.shared)), clauses)


@dataclass(frozen=True)
class WordSpace:
    """The stems of subject words, each weighted by how few clauses have it."""

    language: Language
    stems: list[str]
    weights: np.ndarray  # with one more for all other stems

    @classmethod
    def fit(cls, language: Language, tokens: Tokens) -> Self:
        words = subject_words(tokens, language)
        uses = np.append(words.counts.sum(axis=0), 1)
        # A word that nobody else uses would outweigh all that the clause has in common with others.
        weights = np.where(uses > 1, np.log((len(tokens.lengths) + 1) / uses), 1)
        return cls(language, words.names, weights.astype(np.float32))

    def vectors(self, clauses: ClauseSpans) -> Vectors:
        words = subject_words(clauses.tokens, self.language)
        known = words.aligned_to(self.stems)
        unknown = words.counts.sum(axis=1) - known.sum(axis=1)
        weighted = known @ sparse.diags_array(self.weights[:-1])
        lengths = np.sqrt((weighted * weighted).sum(axis=1) + unknown * self.weights[-1] ** 2)
        return _in_context(_scaled(weighted, 1 / lengths.clip(1e-9)), clauses)


Space = MeaningSpace | WordSpace


def subject_words(tokens: Tokens, language: Language) -> Features:
    """Which stems each text has, but for function words, light words and negations."""
    words = word_features(tokens.without(tokens.is_stop_word | is_light(tokens, language)))
    return words._replace(counts=(words.counts > 0).astype(np.float32))


def lengths_of(vectors: Vectors) -> np.ndarray:
    return np.sqrt((vectors * vectors).sum(axis=1))


def unit(vectors: Vectors) -> Vectors:
    return _scaled(vectors, 1 / lengths_of(vectors).clip(1e-6))


def dense(vectors: Vectors) -> np.ndarray:
    return vectors.toarray() if sparse.issparse(vectors) else vectors


def pooled(vectors: Vectors, groups: np.ndarray, n_groups: int) -> Vectors:
    """The direction of each group's rows, such as a sentence's from its clauses'."""
    return unit(indicator(groups, n_groups).T.tocsr().astype(np.float32) @ vectors)


def _in_context(vectors: Vectors, clauses: ClauseSpans) -> Vectors:
    """Half a clause's own meaning and half its sentence's, as a fragment says little alone."""
    sentences = indicator(clauses.sentence, clauses.sentence.max(initial=-1) + 1)
    means = _scaled(sentences.T.tocsr(), 1 / sentences.sum(axis=0)) @ vectors
    return _scaled(unit(vectors + means[clauses.sentence]), lengths_of(vectors))


def _scaled(vectors: Vectors, factors: np.ndarray) -> Vectors:
    return (sparse.diags_array(factors.astype(np.float32), format="csr") @ vectors).astype("f4")
