"""The sentences that the models read, cut into clauses and placed in one space."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.answers.sampling import draw_lots
from dissoi.frame import constants
from dissoi.frame.space import Space, pooled
from dissoi.models.choosing import Models
from dissoi.models.judge import Judge
from features.clauses import ClauseSpans, split_clauses
from features.quotable import standing
from features.tokens import Tokens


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
    vectors: np.ndarray  # per clause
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
    def sentence_vectors(self) -> np.ndarray:
        return pooled(self.vectors, self.clauses.sentence, len(self.sentences))

    @cached_property
    def campaigns(self) -> np.ndarray:
        """Per sentence, the campaign whose letter it is part of, or 0."""
        of_rows = self.corpus.campaign_of_row[self.corpus.rows[self.documents]]
        return np.where(self.corpus.is_letter[self.sentences], of_rows, 0)

    @cached_property
    def voices(self) -> np.ndarray:
        """Per sentence, the people who chose these words. A letter's senders did not."""
        return np.where(self.corpus.is_letter[self.sentences], 1, self.people[self.documents])

    @cached_property
    def least_similarity(self) -> np.ndarray:
        """Per clause. A long answer has more chances to come near a point by accident.

        A letter must come closer too, as its match moves all its senders.
        """
        documents = self.documents[self.clauses.sentence]
        sizes = np.bincount(self.corpus.campaign_of_row)
        senders = np.where(self.campaigns, sizes[self.campaigns], 1)
        chances = np.bincount(documents)[documents] * senders[self.clauses.sentence]
        enough = np.where(self.campaigns, constants.SURELY_NEAR, constants.SAME_POINT)
        least = self.near * np.log(chances).clip(1)
        return np.minimum(least, enough[self.clauses.sentence]).astype(np.float32)

    @cached_property
    def is_judged(self) -> np.ndarray:
        """Per sentence. The frame plays no part, so an edited one needs few new verdicts.

        Verdicts are worth most where they cover everyone. In a large table they only teach a model.
        """
        room = max(constants.ALL_JUDGED**2 // len(self.texts), constants.FEWEST_JUDGED)
        sizes = np.bincount(self.documents, minlength=len(self.people))
        lots = draw_lots(self.people, sizes, room, None, self.seed)[self.documents]
        return np.argsort(np.argsort(lots, kind="stable")) < room

    @cached_property
    def are_essays(self) -> bool:
        return bool(
            np.median(np.unique(self.documents, return_counts=True)[1] > constants.ESSAY) == 1
        )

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

    def vectors_of(self, texts: list[str]) -> np.ndarray:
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
        vectors = space.vectors(clauses)
    else:
        answers = corpus.people()[np.unique(corpus.sentences.document[sentences])].sum()
        near = constants.NEAR + constants.WOBBLE / max(answers, 1) ** 0.5
        authors = np.where(corpus.is_echo, -1, corpus.sentences.document)[sentences[is_read]]
        space, vectors = Space.fit(corpus, models.encoder, clauses, authors[clauses.sentence])
    return Reading(
        corpus,
        models,
        sentences[is_read],
        sentences[~is_read],
        by_chance[is_read],
        texts,
        clauses,
        space,
        vectors,
        near,
        seed,
    )


def _draw(
    corpus: Corpus, sentences: np.ndarray, sides: np.ndarray | None, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Per sentence, whether it is read, and whether that was left to chance."""
    documents, lengths = corpus.sentences.document[sentences], corpus.tokens.lengths[sentences]
    if lengths.sum() <= constants.MOST_WORDS:
        return np.ones(len(sentences), dtype=bool), np.ones(len(sentences), dtype=bool)
    words = np.bincount(documents, lengths, corpus.n_documents)
    lots = draw_lots(corpus.people(), words, constants.MOST_WORDS, sides, seed)[documents]
    # Where the room ends within a document, its sentences are drawn too.
    order = np.lexsort((np.random.default_rng(seed).random(len(sentences)), lots))
    is_read = np.zeros(len(sentences), dtype=bool)
    is_read[order[np.cumsum(lengths[order]) - lengths[order] < constants.MOST_WORDS]] = True
    return is_read, lots >= 0
