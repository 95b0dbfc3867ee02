"""The documents that a fit learns from: all of them, or past a limit a seeded draw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.settings import ModelSettings
from dissoi.sides.counting import Counter, Vocabulary, clipped
from dissoi.sides.groups import Groups
from features.matrices import sum_rows
from features.names import capitalised
from features.tokens import Tokens

MOST_DOCUMENTS = 20_000
MOST_WORDS = 1_500_000
_ALWAYS_DRAWN = 1_000
_SHORT_WORDS, _LONG_WORDS = 40, 300
_FEW_DOCUMENTS = 50


@dataclass(frozen=True)
class Sample:
    """Arrays have one entry per drawn document, in the corpus's order."""

    corpus: Corpus
    documents: np.ndarray
    sides: np.ndarray  # given, or NO_SIDE
    sentences: np.ndarray  # of the corpus
    tokens: Tokens  # per sentence
    owner: np.ndarray  # per sentence: its document within the sample
    by_sentence: sparse.csr_array
    counts: sparse.csr_array
    vocabulary: Vocabulary
    min_documents: int  # that a feature must occur in
    longness: float  # from 0 for survey answers to 1 for articles
    groups: Groups

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def spread(self) -> np.ndarray:
        """In how many documents each feature occurs."""
        return np.bincount(self.counts.indices, minlength=self.counts.shape[1])

    @cached_property
    def repeats(self) -> np.ndarray:
        """Each feature's mean count in the documents that have it."""
        return self.counts.sum(axis=0) / self.spread

    @cached_property
    def document_of_token(self) -> np.ndarray:
        return np.repeat(self.owner, self.tokens.lengths)

    @cached_property
    def has_evidence(self) -> np.ndarray:
        return self.counts @ self.vocabulary.is_evidence > 0

    @cached_property
    def capitals(self) -> dict[str, str]:
        return capitalised([self.corpus.text_of(sentence) for sentence in self.sentences.tolist()])

    @cached_property
    def people(self) -> np.ndarray:
        return self.corpus.people()[self.documents]

    @property
    def texts(self) -> list[str]:
        return [self.corpus.responses.texts[row] for row in self.corpus.rows[self.documents]]


def draw_sample(counter: Counter, settings: ModelSettings, *, labelled_only: bool) -> Sample:
    corpus = counter.corpus
    sides = corpus.responses.sides[corpus.rows]
    lengths = np.bincount(corpus.sentences.document, corpus.tokens.lengths, corpus.n_documents)
    drawn = _draw(sides, len(sides) if settings.paper else sample_size(lengths), settings.seed)
    documents = np.flatnonzero(drawn & (sides != NO_SIDE) if labelled_only else drawn)
    sentences = np.flatnonzero(np.isin(corpus.sentences.document, documents))
    owner = np.searchsorted(documents, corpus.sentences.document[sentences])

    typical = max(np.median(lengths[documents]), 1)
    longness = float(np.interp(np.log(typical), np.log([_SHORT_WORDS, _LONG_WORDS]), [0, 1]))
    min_documents = min(2 + round(3 * longness), max(2, len(documents) // 20))
    is_steered = bool(corpus.responses.side_names or settings.seed_words)
    if settings.paper or (is_steered and len(documents) < _FEW_DOCUMENTS):
        min_documents = 1
    features = counter.features(sentences, min_documents)
    spread = clipped(sum_rows(features.counts, owner, len(documents))).sum(axis=0)
    features = features.select(np.flatnonzero(spread >= min_documents))
    vocabulary = Vocabulary.of(
        features.names, features.labels, counter.feature_set, corpus.language
    )
    if not vocabulary.is_plain.any():
        raise InputError(
            "The answers share no words other than function words, so nothing can be learnt "
            "about their sides."
        )
    counts = sum_rows(features.counts, owner, len(documents))
    counts.sort_indices()
    named = corpus.respondents.groups
    codes = np.full(len(documents), -1) if named is None else named.codes[corpus.rows[documents]]
    return Sample(
        corpus,
        documents,
        sides[documents],
        sentences,
        corpus.tokens.take(sentences),
        owner,
        features.counts,
        counts,
        vocabulary,
        min_documents,
        longness,
        Groups(codes),
    )


def sample_size(lengths: np.ndarray) -> int:
    return int(np.clip(MOST_WORDS / max(lengths.mean(), 1), _ALWAYS_DRAWN, MOST_DOCUMENTS))


def _draw(sides: np.ndarray, limit: int, seed: int) -> np.ndarray:
    """A mask of up to `limit` labelled documents and as many others."""
    order = np.random.default_rng(seed).permutation(len(sides))
    share = min(1, limit / max(int((sides != NO_SIDE).sum()), 1))
    drawn = np.zeros(len(sides), dtype=bool)
    for side in np.unique(sides):
        members = order[sides[order] == side]
        # Sides keep their proportions, but a rare one is not lost.
        size = limit if side == NO_SIDE else max(round(share * len(members)), limit // 100)
        drawn[members[:size]] = True
    return drawn
