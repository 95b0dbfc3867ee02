"""Which line of a frame each clause goes with: the closest that it does not contradict."""

from typing import NamedTuple

import numpy as np

from dissoi.frame.denials import denied_lines
from dissoi.frame.reading import Reading
from dissoi.frame.space import Vectors, dense, lengths_of, unit
from dissoi.frame.veto import SURE, Veto
from dissoi.models.encoder import Encoder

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
    if reading.models.encoder is None:
        similarity[_with_all_words(reading, examples, similarity)] = 1
    # An answer such as "None" may have no vector, and is then found only as it stands.
    spellings = np.array([_spelling(example) for example in examples], dtype=object)
    for clause in np.flatnonzero(lengths_of(reading.vectors) == 0).tolist():
        similarity[clause] = spellings == _spelling(reading.clauses.texts[clause])
    allowance = _CLOSENESS * (reading.sentence_vectors @ centres.T - 0.5)
    # A word or two name a subject, which only a plain contradiction leaves.
    allowance[:, [len(example.split()) <= 2 for example in examples]] = np.inf
    veto = Veto(reading, reading.judge, examples) if reading.judge else None
    denied = np.zeros(allowance.shape, bool) if veto else denied_lines(reading, examples)
    for is_first_try in (True, False):
        waiting = waiting[similarity[waiting].max(axis=1) >= reading.least_similarity[waiting]]
        best = similarity[waiting].argmax(axis=1)
        refused = denied[sentence[waiting], best]
        if veto and len(waiting):
            doubt = veto.doubts(sentence[waiting], best)
            limit = veto.limit(sentence[waiting], best) if is_first_try else limit
            refused = doubt > np.minimum(limit + allowance[sentence[waiting], best], SURE)
        taken, waiting = waiting[~refused], waiting[refused]
        line[taken], closeness[taken] = best[~refused], similarity[taken, best[~refused]]
        similarity[waiting, best[refused]], vetoed[waiting] = 0, True
    if veto and reading.models.encoder:
        is_whole = np.bincount(sentence)[sentence] == 1
        left = np.flatnonzero((line == NO_LINE) & ~vetoed & is_whole)
        line[left], closeness[left] = _entailed(
            reading, reading.models.encoder, veto, examples, left
        )
    return Placing(line, closeness, vetoed, limit)


def _with_all_words(reading: Reading, examples: list[str], similarity: np.ndarray) -> np.ndarray:
    """A rare word weighs little, so a line that no clause is near takes those with its words."""
    wanted = (reading.vectors_of(examples) > 0).astype(int)
    shared = dense((reading.vectors > 0) @ wanted.T)
    is_lonely = (similarity < reading.least_similarity[:, None]).all(axis=0)
    return (shared == wanted.sum(axis=1)) & (shared > 0) & is_lonely


def _spelling(text: str) -> str:
    return text.casefold().strip(" .!")


def _entailed(
    reading: Reading, encoder: Encoder, veto: Veto, examples: list[str], clauses: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The line that each clause plainly entails, if any, and their cosine.

    What most people say is lost with the direction that all answers share, so this looks at the
    encoder's own vectors.
    """
    texts = [reading.clauses.texts[clause] for clause in clauses.tolist()]
    cosines = encoder.encode(texts) @ encoder.encode(examples).T
    best, closeness = cosines.argmax(axis=1), cosines.max(axis=1)
    found = closeness >= ON_SUBJECT
    found[found] = veto.doubts(reading.clauses.sentence[clauses[found]], best[found]) < -SURE
    return np.where(found, best, NO_LINE), closeness * found
