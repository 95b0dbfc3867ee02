"""The subjects that most people speak of, whatever their stance, and an example of each."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from dissoi.frame import constants
from dissoi.frame.denials import is_negated
from dissoi.frame.reading import Reading


def subjects(reading: Reading, among: np.ndarray, n: int | None) -> list[np.ndarray]:
    """The n largest clusters `among` the clauses, or as many as hold most of them."""
    sentence = reading.clauses.sentence
    lots = np.random.default_rng(reading.seed).random(len(sentence)) / reading.voices[sentence]
    own = np.flatnonzero(reading.is_voice[sentence] & among)
    clauses = np.sort(own[np.argsort(lots[own])[: constants.MOST_CLUSTERED]])
    cluster = _clusters(reading.vectors[clauses])
    members = [clauses[cluster == number] for number in np.unique(cluster)]
    members.sort(key=lambda own: -_voices(reading, own))
    held = np.cumsum([len(own) for own in members]) / max(len(clauses), 1)
    n = n or int(np.clip(np.searchsorted(held, constants.COVERED) + 1, *constants.SUBJECTS))
    return [own for own in members[:n] if _voices(reading, own) > 1]


def letters(reading: Reading, n: int) -> list[np.ndarray]:
    """The clauses of the n largest campaigns. A letter has one voice, yet needs a point."""
    campaign = np.where(reading.is_voice, reading.campaigns, 0)[reading.clauses.sentence]
    return [np.flatnonzero(campaign == one) for one in np.unique(campaign[campaign > 0])[:n]]


def by_typicality(reading: Reading, clauses: np.ndarray) -> np.ndarray:
    """The sentences of these clauses, the best example of them all first."""
    sentences, vectors = reading.clauses.sentence[clauses], reading.vectors[clauses]
    middle, sentences = reading.voices[sentences] @ vectors, np.unique(sentences)
    # What several people give word for word stands, even if it names no subject, as "None".
    stands = np.maximum(reading.standing[sentences], reading.voices[sentences] > 1)
    # A short sentence of few clauses makes one point, and the judge reads it best.
    merit = reading.sentence_vectors[sentences] @ middle
    lengths = reading.tokens.lengths * np.bincount(reading.clauses.sentence)
    merit *= lengths[sentences] ** -constants.BREVITY
    # Vectors hardly see a negation, which can turn an example against all the others.
    negated = is_negated(reading.tokens)[sentences]
    is_odd = negated != (np.average(negated, weights=reading.voices[sentences]) > 0.5)
    return sentences[np.lexsort((-merit, -merit * stands, is_odd, stands == 0))]


def _clusters(vectors: np.ndarray) -> np.ndarray:
    if len(vectors) < 2:
        return np.zeros(len(vectors), dtype=int)
    tree = linkage((1 - squareform(vectors @ vectors.T, checks=False)).clip(0), "average")
    return fcluster(tree, 1 - constants.SAME_SUBJECT, "distance")


def _voices(reading: Reading, clauses: np.ndarray) -> int:
    sentences = reading.clauses.sentence[clauses]
    first = np.unique(reading.documents[sentences], return_index=True)[1]
    return reading.voices[sentences[first]].sum()
