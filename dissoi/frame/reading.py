"""The sentences that the models read, cut into clauses and placed in one space."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.answers.sampling import draw_lots
from dissoi.frame.space import MeaningSpace, Space, Vectors, WordSpace, pooled
from dissoi.models.choosing import Models
from dissoi.models.judge import Judge
from features.clauses import ClauseSpans, split_clauses
from features.quotable import standing
from features.tokens import Tokens

MOST_WORDS = 120_000
_NEAR = 0.23  # the least cosine of a clause with the centre that it joins
_WOBBLE, _FEWEST = 0.5, 16  # it is higher by the first over the root of the number of answers
_FEW_CLAUSES, _PER_DOUBLING = 3, 0.08  # past so many in an answer, that cosine rises
_NEAR_A_LETTER = 0.5  # a stray match of a campaign's sentence would move all its senders
_ESSAY = 10  # sentences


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
    near: float
    seed: int

    @cached_property
    def documents(self) -> np.ndarray:
        return self.corpus.sentences.document[self.sentences]

    @cached_property
    def people(self) -> np.ndarray:
        """Per document of the corpus."""
        return self.corpus.people()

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
    def least_similarity(self) -> np.ndarray:
        """Per clause. A long answer has more chances to come near a point by accident."""
        documents = self.documents[self.clauses.sentence]
        doublings = np.log2(np.bincount(documents)[documents] / _FEW_CLAUSES).clip(0)
        of_letters = _NEAR_A_LETTER * self.corpus.is_letter[self.sentences][self.clauses.sentence]
        return np.maximum(self.near + _PER_DOUBLING * doublings, of_letters).astype(np.float32)

    @cached_property
    def are_essays(self) -> bool:
        return bool(np.median(np.unique(self.documents, return_counts=True)[1] > _ESSAY) == 1)

    @property
    def judge(self) -> Judge | None:
        """Of matches. One sentence cannot speak for an essay, so there points are only subjects."""
        return None if not self.texts or self.are_essays else self.models.judge

    @cached_property
    def standing(self) -> np.ndarray:
        """From 1 for a sentence that can be quoted alone to 0 for one that cannot."""
        before = self.corpus.sentences.document[self.sentences - 1]
        opens_text = (self.sentences == 0) | (before != self.documents)
        return standing(self.texts, self.tokens, opens_text, self.corpus.language)

    def vectors_of(self, texts: list[str]) -> Vectors:
        """Other texts, placed as the sentences are."""
        clauses = split_clauses(texts, self.corpus.language)
        return pooled(self.space.vectors(clauses), clauses.sentence, len(texts))


def read(
    corpus: Corpus,
    sentences: np.ndarray,
    models: Models,
    *,
    sides: np.ndarray | None = None,
    saved: tuple[Space, float] | None = None,
    seed: int = 0,
) -> Reading:
    """`sides`, per document, only keeps a small side in the sample. `saved` is a frame's own."""
    is_read, by_chance = _draw(corpus, sentences, sides, seed)
    texts = [corpus.text_of(sentence) for sentence in sentences[is_read].tolist()]
    clauses = split_clauses(texts, corpus.language)
    if saved:
        space, near = saved
    else:
        answers = corpus.people()[np.unique(corpus.sentences.document[sentences])].sum()
        near = _NEAR + _WOBBLE / max(answers, _FEWEST) ** 0.5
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
        near,
        seed,
    )


def _draw(
    corpus: Corpus, sentences: np.ndarray, sides: np.ndarray | None, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Per sentence, whether it is read, and whether that was left to chance."""
    documents, lengths = corpus.sentences.document[sentences], corpus.tokens.lengths[sentences]
    if lengths.sum() <= MOST_WORDS:
        return np.ones(len(sentences), dtype=bool), np.ones(len(sentences), dtype=bool)
    words = np.bincount(documents, lengths, corpus.n_documents)
    lots = draw_lots(corpus.people(), words, MOST_WORDS, sides, seed)[documents]
    # Where the room ends within a document, its sentences are drawn too.
    order = np.lexsort((np.random.default_rng(seed).random(len(sentences)), lots))
    is_read = np.zeros(len(sentences), dtype=bool)
    is_read[order[np.cumsum(lengths[order]) - lengths[order] < MOST_WORDS]] = True
    return is_read, lots >= 0
