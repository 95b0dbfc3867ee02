"""A model's vocabulary, and counts under it for any part of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.parsing.feature_sets import WORD_SETS, sentence_features
from dissoi.progress import Progress
from features.language import Language
from features.matrices import Features, count_matrix, sum_rows
from features.tokens import Tokens

_WORDS_PER_CHUNK = 1_000_000


class Vocabulary(NamedTuple):
    """The masks have one entry per feature."""

    names: list[str]
    labels: list[str]
    is_basic: np.ndarray  # not a bigram
    is_function: np.ndarray  # only function words
    is_evidence: np.ndarray  # has a word that is neither a function word nor a negation
    is_plain: np.ndarray  # fit to show: evidence, and in a word set free of function words

    @classmethod
    def of(cls, names: list[str], labels: list[str], feature_set: str, language: Language) -> Self:
        def mask(values: Iterator[bool]) -> np.ndarray:
            return np.fromiter(values, dtype=bool, count=len(names))

        words, stop = [label.split() for label in labels], language.stop_words
        is_evidence = ~mask(map((stop | language.negations).issuperset, words))
        is_bare = mask(map(stop.isdisjoint, words)) | (feature_set not in WORD_SETS)
        is_basic = mask(" " not in name for name in names) | (feature_set not in WORD_SETS)
        is_function = mask(map(stop.issuperset, words))
        return cls(names, labels, is_basic, is_function, is_evidence, is_evidence & is_bare)


class Chunk(NamedTuple):
    """Consecutive documents of a corpus."""

    documents: slice
    sentences: slice
    owner: np.ndarray  # per sentence: its document within the chunk
    by_sentence: sparse.csr_array
    counts: sparse.csr_array
    content_words: np.ndarray  # per document


@dataclass(frozen=True)
class Counter:
    """Word sets are counted only where asked for; tuple sets are parsed once for the corpus."""

    corpus: Corpus
    feature_set: str
    parses: str | Path | None
    lexicon: str | Path | None
    progress: Progress

    def features(self, sentences: np.ndarray, min_count: int) -> Features:
        if self.feature_set not in WORD_SETS:
            return self._tuples._replace(counts=self._tuples.counts[sentences])
        part = replace(self.corpus, tokens=self.corpus.tokens.take(sentences))
        return sentence_features(part, self.feature_set, min_count=min_count)

    def chunks(self, names: list[str], stage: str) -> Iterator[Chunk]:
        corpus, tokens = self.corpus, self.corpus.tokens
        first_sentence = np.searchsorted(corpus.sentences.document, range(corpus.n_documents + 1))
        marks = np.arange(_WORDS_PER_CHUNK, len(tokens.ids), _WORDS_PER_CHUNK)
        cuts = np.searchsorted(tokens.offsets[first_sentence], marks)
        is_content = ~(tokens.is_stop_word | tokens.is_negation)
        lookup = _NgramLookup(names, tokens.stems) if self.feature_set in WORD_SETS else None
        tuples = self._tuples.aligned_to(names) if lookup is None else None
        for first, end in pairwise(np.unique([0, *cuts, corpus.n_documents]).tolist()):
            self.progress(stage, first / corpus.n_documents)
            sentences = slice(first_sentence[first], first_sentence[end])
            offsets = tokens.offsets[sentences.start : sentences.stop + 1]
            part = tokens._replace(
                ids=tokens.ids[offsets[0] : offsets[-1]], offsets=offsets - offsets[0]
            )
            owner = corpus.sentences.document[sentences] - first
            content = np.repeat(owner, part.lengths)[is_content[part.ids]]
            if tuples is not None:
                counts = tuples[sentences]
            elif lookup is not None:
                dropped = tokens.is_stop_word & (self.feature_set == "words-nostop")
                counts = lookup.count(part.without(dropped) if dropped.any() else part)
            by_document = sum_rows(counts, owner, end - first)
            # Sums then run in one order, whatever else is in the batch.
            by_document.sort_indices()
            words = np.bincount(content, minlength=end - first)
            yield Chunk(slice(first, end), sentences, owner, counts, by_document, words)

    @cached_property
    def _tuples(self) -> Features:
        return sentence_features(
            self.corpus,
            self.feature_set,
            parses=self.parses,
            lexicon=self.lexicon,
            progress=self.progress,
        )


class _NgramLookup:
    """Counts known stems and bigrams without naming the unknown ones, which are most."""

    def __init__(self, names: list[str], stems: list[str]) -> None:
        position = {stem: at for at, stem in enumerate(stems)}
        self.n_columns, self.n_stems = len(names), len(stems)
        self.stem_columns = np.full(len(stems), -1, dtype=np.int32)
        bigrams = {}
        for column, name in enumerate(names):
            first, _, second = name.partition(" ")
            if first in position and not second:
                self.stem_columns[position[first]] = column
            elif first in position and second in position:
                bigrams[position[first] * self.n_stems + position[second]] = column
        self.bigrams = pd.Index(list(bigrams), dtype=np.int64)
        self.bigram_columns = np.array([*bigrams.values(), -1], dtype=np.int32)

    def count(self, tokens: Tokens) -> sparse.csr_array:
        stems = tokens.stem_of_word[tokens.ids].astype(np.int64)
        columns = np.full((len(stems), 2), -1, dtype=np.int32)
        columns[:, 0] = self.stem_columns[stems]
        found = self.bigrams.get_indexer(stems[:-1] * self.n_stems + stems[1:])
        columns[:-1, 1] = self.bigram_columns[found]
        columns[tokens.offsets[1:][tokens.lengths > 0] - 1, 1] = -1
        known = np.flatnonzero(columns >= 0)
        offsets = np.searchsorted(known, 2 * tokens.offsets)
        return count_matrix(columns.ravel()[known], offsets, self.n_columns)


def clipped(counts: sparse.csr_array) -> sparse.csr_array:
    return (counts > 0).astype(np.int32)


def only(counts: sparse.csr_array, kept_entries: np.ndarray) -> sparse.csr_array:
    """The same shape, with the stored entries that a mask keeps."""
    kept = np.flatnonzero(kept_entries)
    offsets = np.searchsorted(kept, counts.indptr).astype(counts.indices.dtype)
    return sparse.csr_array((counts.data[kept], counts.indices[kept], offsets), counts.shape)
