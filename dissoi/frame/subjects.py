"""The subjects that most people speak of, whatever their stance, and an example of each."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from dissoi.frame import constants
from dissoi.frame.reading import Reading


def subject_examples(reading: Reading, n: int | None) -> set[str]:
    """For the n largest clusters of clauses, or for as many as hold most of what is said."""
    sentence = reading.clauses.sentence
    lots = np.random.default_rng(reading.seed).random(len(sentence)) / reading.voices[sentence]
    own = np.flatnonzero(reading.is_voice[sentence])
    clauses = np.sort(own[np.argsort(lots[own])[: constants.MOST_CLUSTERED]])
    cluster = _clusters(reading.vectors[clauses])
    members = [clauses[cluster == number] for number in np.unique(cluster)]
    members.sort(key=lambda own: -_voices(reading, own))
    held = np.cumsum([len(own) for own in members]) / max(len(clauses), 1)
    n = n or int(np.clip(np.searchsorted(held, constants.COVERED) + 1, *constants.SUBJECTS))
    seconded = [own for own in members[:n] if _voices(reading, own) > 1]
    return {reading.texts[by_typicality(reading, own)[0]] for own in seconded}


def campaign_examples(reading: Reading, n: int) -> set[str]:
    """A letter has one voice, yet its senders need a point: its most typical sentence."""
    campaign = np.where(reading.is_voice, reading.campaigns, 0)[reading.clauses.sentence]
    letters = [np.flatnonzero(campaign == one) for one in np.unique(campaign[campaign > 0])[:n]]
    return {reading.texts[by_typicality(reading, own)[0]] for own in letters}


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
    return sentences[np.lexsort((-merit, -merit * stands))]


def _clusters(vectors: np.ndarray) -> np.ndarray:
    if len(vectors) < 2:
        return np.zeros(len(vectors), dtype=int)
    tree = linkage((1 - squareform(vectors @ vectors.T, checks=False)).clip(0), "average")
    return fcluster(tree, 1 - constants.SAME_SUBJECT, "distance")


def _voices(reading: Reading, clauses: np.ndarray) -> int:
    sentences = reading.clauses.sentence[clauses]
    first = np.unique(reading.documents[sentences], return_index=True)[1]
    return reading.voices[sentences[first]].sum()
