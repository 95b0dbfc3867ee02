"""Which line of a frame each clause goes with: the closest that it does not contradict."""

from typing import NamedTuple

import numpy as np

from dissoi.frame.reading import Reading
from dissoi.frame.space import Vectors, dense, unit
from dissoi.frame.veto import SURE, Veto

NO_LINE = -1
AROUND = 0.2  # the cosine from which two texts are on one subject
ON_SUBJECT = 0.4  # the same for the encoder's own vectors, which all lie closer
_CLOSENESS = 5.0  # the doubt that a unit of cosine outweighs, counted from 0.5


class Placing(NamedTuple):
    line: np.ndarray  # per clause, as are the next two
    similarity: np.ndarray
    vetoed: np.ndarray  # whether it contradicts its closest line
    limit: float  # the doubt at which a match was refused


def centres_near(starts: Vectors, reading: Reading) -> np.ndarray:
    """Halfway from each start to the clauses around it, whatever the other starts are."""
    starts = dense(starts)
    pull = (starts @ reading.vectors.T - AROUND).clip(0)
    pull *= reading.is_voice[reading.clauses.sentence]
    return unit(starts + unit(pull @ reading.vectors + starts))


def centres_of(examples: list[str], reading: Reading) -> np.ndarray:
    if not examples:
        return np.zeros((0, reading.vectors.shape[1]), dtype=np.float32)
    return centres_near(reading.vectors_of(examples), reading)


def place(reading: Reading, examples: list[str], centres: np.ndarray) -> Placing:
    sentence = reading.clauses.sentence
    line, closeness = np.full(len(sentence), NO_LINE), np.zeros(len(sentence), np.float32)
    vetoed, limit = np.zeros(len(sentence), dtype=bool), SURE
    if not examples or not len(sentence):
        return Placing(line, closeness, vetoed, limit)
    similarity, waiting = reading.vectors @ centres.T, np.arange(len(sentence))
    of_sentence = reading.sentence_vectors @ centres.T
    veto = reading.judge and Veto(reading, reading.judge, examples)
    for is_first_try in (True, False):
        waiting = waiting[similarity[waiting].max(axis=1) >= reading.least_similarity[waiting]]
        best, refused = similarity[waiting].argmax(axis=1), np.zeros(len(waiting), dtype=bool)
        if veto and len(waiting):
            doubt = veto.doubts(sentence[waiting], best)
            limit = veto.limit(sentence[waiting], best) if is_first_try else limit
            allowance = _CLOSENESS * (of_sentence[sentence[waiting], best] - 0.5)
            refused = doubt > np.minimum(limit + allowance, SURE)
        taken, waiting = waiting[~refused], waiting[refused]
        line[taken], closeness[taken] = best[~refused], similarity[taken, best[~refused]]
        similarity[waiting, best[refused]], vetoed[waiting] = 0, True
    if veto and (encoder := reading.models.encoder):
        # What most people say is lost with the direction that all share, so look there too.
        left = np.flatnonzero((line == NO_LINE) & ~vetoed & (np.bincount(sentence)[sentence] == 1))
        texts = [reading.clauses.texts[clause] for clause in left.tolist()]
        cosines = encoder.encode(texts) @ encoder.encode(examples).T
        left, cosines = (
            left[cosines.max(axis=1) >= ON_SUBJECT],
            cosines[cosines.max(axis=1) >= ON_SUBJECT],
        )
        best = cosines.argmax(axis=1)
        entails = veto.doubts(sentence[left], best) < -SURE
        line[left[entails]], closeness[left[entails]] = best[entails], cosines.max(axis=1)[entails]
    return Placing(line, closeness, vetoed, limit)
