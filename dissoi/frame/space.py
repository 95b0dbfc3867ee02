"""Where clauses lie: by their spelling and, with an encoder, by their meaning too."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Self

import numpy as np
import pandas as pd

from dissoi.answers.corpus import Corpus
from dissoi.frame import constants
from dissoi.models.encoder import Encoder
from features.clauses import ClauseSpans
from features.cues import is_light
from features.language import Language, main_language
from features.matrices import Features, count_matrix, sum_rows, unit, word_features
from features.tokens import Tokens


@dataclass(frozen=True)
class Space:
    """Rare words weigh most, so that the question's own words do not decide what lies close."""

    language: Language
    encoder: Encoder | None
    stems: list[str]  # those that several clauses have
    weights: np.ndarray  # with one more for all other stems
    echo: float  # the share of answers with the commonest word, which is often the question's
    shared: np.ndarray  # the meaning and the spelling that all the answers have in common

    @classmethod
    def fit(
        cls, corpus: Corpus, encoder: Encoder | None, clauses: ClauseSpans, answers: np.ndarray
    ) -> tuple[Self, np.ndarray]:
        """With the clauses' vectors. `answers` is each one's, or negative to leave it out."""
        words, own = subject_words(clauses.tokens, corpus.language), answers >= 0
        uses, is_foreign = words.counts[own].sum(axis=0), is_function_word(words.labels, corpus)
        known = np.flatnonzero((uses > 1) | is_foreign)
        weights = np.log((own.sum() + 1) / np.append(uses[known], 1).clip(1)).astype(np.float32)
        weights[:-1][is_foreign[known]] = 0
        users = (sum_rows(words.counts, answers, answers.max(initial=0) + 1) > 0).sum(axis=0)
        echo = float(users[~is_foreign].max(initial=0) / max(len(np.unique(answers[own])), 1))
        space = cls(corpus.language, encoder, words.select(known).names, weights, echo, np.zeros(0))
        parts = space._parts(clauses)
        means = np.hstack([unit(part[own].sum(axis=0, keepdims=True))[0] for part in parts])
        # Of a few answers, the mean is more what they say than what they were asked.
        space = replace(space, shared=means * float(own.sum() / (own.sum() + 2)) ** 0.5)
        return space, space._joined(parts, clauses.sentence)

    def vectors(self, clauses: ClauseSpans) -> np.ndarray:
        return self._joined(self._parts(clauses), clauses.sentence)

    def _parts(self, clauses: ClauseSpans) -> list[np.ndarray]:
        """Their meaning, which has no columns without an encoder, and their spelling."""
        words = subject_words(clauses.tokens, self.language)
        known = pd.Index(self.stems, dtype=object).get_indexer(pd.Index(words.names, dtype=object))
        weights = self.weights[known]
        # Spelling alone must not let a stray word outweigh all that a clause has in common.
        smoothed = np.where(known < 0, 1, weights + (weights > 0))
        spelling = (words.counts * smoothed) @ _spellings(words.names)
        # An answer such as "None" has no subject word, and is found only as it stands.
        bare = np.flatnonzero(np.diff(words.counts.indptr) == 0)
        spelling[bare] = _signs([clauses.texts[at].casefold().strip(" .!") for at in bare.tolist()])
        if self.encoder is None:
            return [spelling[:, :0], unit(spelling)]
        of_words = (words.counts * weights) @ self.encoder.encode(words.labels)
        # The more the answers echo the question, the less the encoder alone tells them apart.
        of_words = constants.WORDS * self.echo * unit(of_words)
        return [self.encoder.encode(clauses.texts) + of_words, unit(spelling)]

    def _joined(self, parts: list[np.ndarray], sentence: np.ndarray) -> np.ndarray:
        """Half a clause's own and half its sentence's, as a fragment says little alone."""
        meaning, spelling = (
            unit(part - np.outer(part @ shared, shared))
            for part, shared in zip(parts, np.split(self.shared, [parts[0].shape[1]]), strict=True)
        )
        own = unit(np.hstack([meaning, constants.SPELLING * spelling]))
        sizes = np.bincount(sentence).astype(np.float32)
        return unit(own + (sum_rows(own, sentence, len(sizes)) / sizes[:, None])[sentence])


def subject_words(tokens: Tokens, language: Language) -> Features:
    """Which stems each text has, but for function words, light words and negations."""
    words = word_features(tokens.without(tokens.is_stop_word | is_light(tokens, language)))
    return words._replace(counts=(words.counts > 0).astype(np.float32))


def is_function_word(words: list[str], corpus: Corpus) -> np.ndarray:
    """In any of the answers' languages. The tokens know only those of the main one."""
    spoken = [main_language({code: 1}) for code in corpus.languages]
    stop_words = frozenset().union(*(language.stop_words for language in spoken))
    return np.array([word in stop_words for word in words], dtype=bool)


def pooled(vectors: np.ndarray, groups: np.ndarray, n_groups: int) -> np.ndarray:
    """The direction of each group's rows, such as a sentence's from its clauses'."""
    return unit(sum_rows(vectors, groups, n_groups))


def _spellings(stems: list[str]) -> np.ndarray:
    """Stems lie close if they share runs of letters, as typos and compounds do."""
    n = constants.LETTERS
    runs = [[f" {stem} "[at : at + n] for at in range(max(len(stem) + 3 - n, 1))] for stem in stems]
    ids, distinct = pd.factorize(np.array([run for own in runs for run in own], dtype=object))
    has = count_matrix(ids, np.cumsum([0, *map(len, runs)]), len(distinct))
    return unit(has.astype(np.float32) @ _signs(distinct.tolist()))


def _signs(texts: list[str]) -> np.ndarray:
    """A text's hash as a direction, which is nearly at right angles to any other text's."""
    digests = b"".join(blake2b(text.encode(errors="replace")).digest() for text in texts)
    bits = np.unpackbits(
        np.frombuffer(digests, np.uint8).reshape(-1, blake2b().digest_size), axis=1
    )
    return 2 * bits.astype(np.float32) - 1
