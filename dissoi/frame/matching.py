"""Which line of a frame each clause goes with: the closest that it does not contradict."""

from typing import NamedTuple

import numpy as np

from dissoi.frame import constants
from dissoi.frame.denials import are_names
from dissoi.frame.reading import Reading
from dissoi.frame.space import subject_words
from dissoi.frame.veto import Veto
from features.matrices import sum_rows, unit
from features.tokens import tokenize

NO_LINE = -1


class Placing(NamedTuple):
    line: np.ndarray  # per clause, as is the next
    similarity: np.ndarray


def centres_of(examples: list[str], reading: Reading) -> np.ndarray:
    """Each line moves from its example to the middle of the clauses closest to it.

    The closer count for more, or a vague example would drift to all that fits no other line.
    """
    starts = reading.vectors_of(examples)
    similarity = reading.vectors @ starts.T
    line = np.where(
        reading.is_voice[reading.clauses.sentence], closest(reading, similarity), NO_LINE
    )
    pulls = reading.vectors * similarity.max(axis=1, initial=0, keepdims=True)
    return unit(starts + sum_rows(pulls, line, len(examples)))


def closest(reading: Reading, similarity: np.ndarray) -> np.ndarray:
    """Per clause, the line of greatest similarity, if that is enough."""
    best = np.column_stack([similarity, reading.least_similarity]).argmax(axis=1)
    return np.where(best < similarity.shape[1], best, NO_LINE)


def place(reading: Reading, examples: list[str], centres: np.ndarray) -> Placing:
    """A clause that contradicts its closest line tries the next, and then no other."""
    similarity, veto = reading.vectors @ centres.T, Veto(reading, examples)
    named = _with_names(reading, examples)
    similarity[named] = similarity[named].clip(constants.SURELY_NEAR)
    line = closest(reading, similarity)
    refused = veto.refuses(line)
    similarity[refused, line[refused]] = 0
    second = np.where(refused, closest(reading, similarity), NO_LINE)
    line = np.where(refused, second, line)
    line[veto.refuses(second)] = NO_LINE
    return Placing(line, similarity.max(axis=1, initial=0))


def _with_names(reading: Reading, examples: list[str]) -> np.ndarray:
    """Clauses by lines: whether the line is a name, and the clause has its words, however rare."""
    language = reading.corpus.language
    wanted = subject_words(tokenize(examples, language), language)
    has = subject_words(reading.clauses.tokens, language).aligned_to(wanted.names)
    shared = (has @ wanted.counts.T).toarray()
    return (shared == wanted.counts.sum(axis=1)) & (shared > 0) & are_names(examples, language)
