"""Pairs in which two sides speak of one issue, each in its own words."""

import numpy as np
from scipy import sparse

from lexrank.greedy import ranking
from lexrank.pairs import Pair

SHORTLIST = 600
_LEAST_COSINE, _ENOUGH_COSINE, _MOST_COSINE = 0.3, 0.5, 0.9
_MOST_OVERLAP = 0.6
_SAME_ISSUE = 0.5
_REPETITION = 2.0
_LEAST_SCORE = 0.1  # of the best pair's


def find_answers(
    vectors: np.ndarray,
    words: sparse.csr_array,
    sides: np.ndarray,
    authors: np.ndarray,
    merit: np.ndarray,
    n: int,
) -> list[Pair]:
    """Up to n pairs on different issues, with no author twice; fewer if the rest are weak.

    `words` marks each sentence's subject words, of which a pair must share some but not most.
    `merit` says how typical of its side a sentence is, and is 0 if it may not be quoted.
    """
    by_side = [np.flatnonzero((sides == side) & (merit > 0)) for side in np.unique(sides)]
    if len(by_side) < 2:
        return []
    room = max(SHORTLIST // len(by_side), 10)
    listed = np.concatenate([own[ranking(merit[own])[:room]] for own in by_side])
    sides, authors, merit = sides[listed], authors[listed], merit[listed]
    cosines = (vectors[listed] @ vectors[listed].T).clip(0, 1)

    close = (cosines >= _LEAST_COSINE) & (cosines <= _MOST_COSINE)
    i, j = np.nonzero(close & (sides[:, None] < sides))
    words = words[listed]
    shared, sizes = (words @ words.T).toarray()[i, j], words.sum(axis=1)
    distinct = (shared > 0) & (shared <= _MOST_OVERLAP * (sizes[i] + sizes[j] - shared))
    i, j = i[distinct], j[distinct]
    scores = np.minimum(cosines[i, j], _ENOUGH_COSINE) * np.sqrt(merit[i] * merit[j])

    pairs: list[Pair] = []
    novelty = np.ones(len(listed))
    while len(pairs) < n and len(i):
        current = scores * (novelty[i] * novelty[j]) ** (_REPETITION / 2)
        at = current.argmax()
        if current[at] <= _LEAST_SCORE * scores.max():
            break
        ends = [i[at], j[at]]
        pairs.append(Pair(int(listed[ends[0]]), int(listed[ends[1]]), float(current[at])))
        nearest = cosines[ends].max(axis=0)
        spent = (nearest > _SAME_ISSUE) | np.isin(authors, authors[ends])
        novelty = np.minimum(novelty, (1 - nearest) * ~spent)
    return pairs
