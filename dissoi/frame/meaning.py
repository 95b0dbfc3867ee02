"""How close any two sentences of a corpus are, by their words and optionally by embeddings."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.models.embeddings import embed
from features.tokens import tokenize
from features.vectors import Space, presence

_CHUNK = 10_000
# Two views agree less than one does with itself. A sum over 1 lets the same thresholds serve.
_WORD_SHARE, _EMBEDDING_SHARE = 0.83, 0.27
_ABOUT_COSINE = 0.4


def in_chunks(items: np.ndarray) -> Iterator[np.ndarray]:
    return (items[start : start + _CHUNK] for start in range(0, len(items), _CHUNK))


def stems_in(text: str, corpus: Corpus) -> np.ndarray:
    """A mask over the corpus's stems: those of the text's words, stop words aside."""
    wanted = set(tokenize([text], corpus.language).to_lists(stem=True, stop_words=False)[0])
    return np.array([stem in wanted for stem in corpus.tokens.stems], dtype=bool)


def embed_sentences(corpus: Corpus, sentences: np.ndarray, model: str) -> np.ndarray:
    return embed([corpus.text_of(sentence) for sentence in sentences.tolist()], model)


def speaking_of(
    about: str, corpus: Corpus, sentences: np.ndarray, embeddings: str | None
) -> np.ndarray:
    """Those of the sentences that have a word of the query or, with embeddings, its meaning."""
    wanted = stems_in(about, corpus).astype(np.float32)
    query = embed([about], embeddings)[0] if embeddings else None
    found = []
    for chunk in in_chunks(sentences):
        hit = presence(corpus.tokens.take(chunk)) @ wanted > 0
        if embeddings:
            hit |= embed_sentences(corpus, chunk, embeddings) @ query >= _ABOUT_COSINE
        found.append(chunk[hit])
    if not sum(map(len, found)):
        raise InputError(f"No answer speaks of {about!r}. Try other words, or several.")
    return np.concatenate(found)


@dataclass(frozen=True)
class Embedded:
    """The embeddings of some sentences, whose mean stands for the question and is taken away."""

    model: str
    sentences: np.ndarray  # sorted
    rows: np.ndarray

    def centred(self, corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
        at = np.searchsorted(self.sentences, sentences).clip(max=len(self.sentences) - 1)
        rows, missing = self.rows[at], self.sentences[at] != sentences
        rows[missing] = embed_sentences(corpus, sentences[missing], self.model)
        rows -= self.rows.mean(axis=0)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)


@dataclass(frozen=True)
class Meaning:
    corpus: Corpus
    space: Space
    embedded: Embedded | None

    def vectors(self, sentences: np.ndarray) -> np.ndarray:
        """Rows whose dot products are similarities: cosines, or a weighted sum of two."""
        by_words = self.space.vectors(presence(self.corpus.tokens.take(sentences)))
        if self.embedded is None:
            return by_words
        by_model = self.embedded.centred(self.corpus, sentences)
        return np.hstack([by_words * _WORD_SHARE**0.5, by_model * _EMBEDDING_SHARE**0.5])

    def negated(self, sentences: np.ndarray) -> np.ndarray:
        tokens = self.corpus.tokens.take(sentences)
        return tokens.without(~tokens.is_negation).lengths > 0
