"""A model's vocabulary, and counts under it for any part of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.parsing.feature_sets import WORD_SETS, sentence_features
from dissoi.progress import Progress
from features.language import Language
from features.matrices import Features, KnownNgrams, sum_rows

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
    texts: list[str]


@dataclass(frozen=True)
class FeatureCounter:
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
        lookup = KnownNgrams(names, tokens.stems) if self.feature_set in WORD_SETS else None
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
            texts = [corpus.responses.texts[row] for row in corpus.rows[first:end].tolist()]
            yield Chunk(slice(first, end), sentences, owner, counts, by_document, words, texts)

    @cached_property
    def _tuples(self) -> Features:
        return sentence_features(
            self.corpus,
            self.feature_set,
            parses=self.parses,
            lexicon=self.lexicon,
            progress=self.progress,
        )


def once_each(counts: sparse.csr_array, kept: np.ndarray | bool = True) -> sparse.csr_array:
    """A 1 for each stored entry that a mask keeps."""
    ones = np.ones(counts.nnz, dtype=np.int32) * kept
    found = sparse.csr_array((ones, counts.indices, counts.indptr), counts.shape, copy=True)
    found.eliminate_zeros()
    return found
