"""The sentences that the models read, cut into clauses and placed in one space."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.frame.space import MeaningSpace, Space, Vectors, WordSpace, pooled
from dissoi.models.choosing import Models
from features.clauses import ClauseSpans, split_clauses
from features.quotable import standing
from features.tokens import Tokens

MOST_WORDS = 120_000
_DOCUMENTS_A_SIDE = 100


@dataclass(frozen=True)
class Reading:
    """A seeded sample of whole documents, which is all of them up to `MOST_WORDS` words."""

    corpus: Corpus
    models: Models
    sentences: np.ndarray  # numbers in the corpus, in order
    unread: np.ndarray  # the other sentences to count
    by_chance: np.ndarray  # per sentence: whether it was drawn at random, and so stands for those
    texts: list[str]  # per sentence
    clauses: ClauseSpans
    space: Space
    vectors: Vectors  # per clause
    seed: int

    @cached_property
    def documents(self) -> np.ndarray:
        return self.corpus.sentences.document[self.sentences]

    @cached_property
    def tokens(self) -> Tokens:
        return self.corpus.tokens.take(self.sentences)

    @cached_property
    def is_voice(self) -> np.ndarray:
        """False where a sentence only repeats a campaign's letter."""
        return ~self.corpus.is_echo[self.sentences]

    @cached_property
    def sentence_vectors(self) -> Vectors:
        return pooled(self.vectors, self.clauses.sentence, len(self.sentences))

    @cached_property
    def standing(self) -> np.ndarray:
        """From 1 for a sentence that can be quoted alone to 0 for one that cannot."""
        before = self.corpus.sentences.document[self.sentences - 1]
        opens_text = (self.sentences == 0) | (before != self.documents)
        return standing(self.texts, self.tokens, opens_text, self.corpus.language)


def read(
    corpus: Corpus,
    sentences: np.ndarray,
    models: Models,
    *,
    sides: np.ndarray | None = None,
    space: Space | None = None,
    seed: int = 0,
) -> Reading:
    """`sides`, per document, only keeps a small side in the sample. `space` is a saved frame's."""
    is_read, by_chance = _draw(corpus, sentences, sides, seed)
    texts = [corpus.text_of(sentence) for sentence in sentences[is_read].tolist()]
    clauses = split_clauses(texts, corpus.language)
    if space is None:
        own = np.flatnonzero(~corpus.is_echo[sentences[is_read]][clauses.sentence])
        if models.encoder:
            space = MeaningSpace.fit(models.encoder, [clauses.texts[at] for at in own.tolist()])
        else:
            space = WordSpace.fit(corpus.language, clauses.tokens.take(own))
    return Reading(
        corpus,
        models,
        sentences[is_read],
        sentences[~is_read],
        by_chance[is_read],
        texts,
        clauses,
        space,
        space.vectors(clauses),
        seed,
    )


def _draw(
    corpus: Corpus, sentences: np.ndarray, sides: np.ndarray | None, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Per sentence, whether it is read, and whether that was left to chance."""
    documents, lengths = corpus.sentences.document[sentences], corpus.tokens.lengths[sentences]
    if lengths.sum() <= MOST_WORDS:
        return np.ones(len(sentences), dtype=bool), np.ones(len(sentences), dtype=bool)
    rng, people = np.random.default_rng(seed), corpus.people()
    lot = rng.random(corpus.n_documents)
    words = np.bincount(documents, lengths, corpus.n_documents)
    # A text that many sent moves a share by itself, and a small side needs its quotes.
    claim = people * words.sum() / people.sum() / MOST_WORDS
    if sides is not None:
        sizes = np.bincount(sides + 1)[sides + 1]
        claim = np.maximum(claim, (sizes < sizes.max() / 10) * _DOCUMENTS_A_SIDE / sizes / lot)
    first = np.argsort(-claim, kind="stable")[: ((claim >= 1) & (claim > np.median(claim))).sum()]
    first = first[np.cumsum(words[first]) <= MOST_WORDS / 2]
    lot[first] = -1
    order = np.lexsort((rng.random(len(sentences)), lot[documents]))
    is_read = np.zeros(len(sentences), dtype=bool)
    is_read[order[np.cumsum(lengths[order]) - lengths[order] < MOST_WORDS]] = True
    return is_read, lot[documents] >= 0
