"""Which example each clause goes with: the closest that it does not contradict."""

from typing import NamedTuple

import numpy as np

from dissoi.frame.reading import Reading
from dissoi.frame.space import Vectors, dense, pooled, unit
from dissoi.frame.veto import Veto
from features.clauses import split_clauses

NEAR = 0.25  # the least cosine of a clause with the centre that it joins
_TRIES = 2
NO_LINE = -1


class Placing(NamedTuple):
    """Per clause."""

    line: np.ndarray
    similarity: np.ndarray
    vetoed_by: np.ndarray  # the closest line, where the clause contradicts it


def centres_near(starts: Vectors, reading: Reading) -> np.ndarray:
    """Each start moved to the middle of the clauses around it, whatever the other starts are."""
    pull = (dense(starts) @ reading.vectors.T - NEAR).clip(0)
    pull *= reading.is_voice[reading.clauses.sentence]
    return unit(pull @ reading.vectors + (1 - NEAR) * dense(starts))


def centres_of(examples: list[str], reading: Reading) -> np.ndarray:
    if not examples:
        return np.zeros((0, reading.vectors.shape[1]), dtype=np.float32)
    clauses = split_clauses(examples, reading.corpus.language)
    starts = pooled(reading.space.vectors(clauses), clauses.sentence, len(examples))
    return centres_near(starts, reading)


def place(reading: Reading, examples: list[str], centres: np.ndarray) -> Placing:
    n = len(reading.clauses.sentence)
    placing = Placing(np.full(n, NO_LINE), np.zeros(n, np.float32), np.full(n, NO_LINE))
    if not examples:
        return placing
    # Rounded, so that the order of the lines cannot change a tie through the last bits of a sum.
    similarity = (reading.vectors @ centres.T).round(4)
    veto, waiting = Veto(reading, examples), np.arange(n)
    for attempt in range(_TRIES):
        waiting = waiting[similarity[waiting].max(axis=1) >= NEAR]
        lines = similarity[waiting].argmax(axis=1)
        refused = veto.contradicts(waiting, lines)
        taken = waiting[~refused]
        placing.line[taken] = lines[~refused]
        placing.similarity[taken] = similarity[taken, lines[~refused]]
        waiting, lines = waiting[refused], lines[refused]
        similarity[waiting, lines] = 0
        if attempt == 0:
            placing.vetoed_by[waiting] = lines
    return placing
