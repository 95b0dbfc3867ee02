"""Pairs in which two sides speak of one issue, each in its own words."""

import numpy as np
from scipy import sparse

from lexrank.greedy import ranking
from lexrank.pairs import ScoredPair

SHORTLIST = 600
_LEAST_COSINE, _MOST_COSINE = 0.28, 0.9
_MOST_OVERLAP = 0.6
_NEIGHBOURS = 5
_COSINE, _SUPPORT, _CONTEXT = 1.5, 2.0, 1.0  # how much each counts towards a pair's score
_SAME_ISSUE, _REPETITION = 0.5, 1.5
_LEAST_SCORE = 0.02  # of the best pair's


def find_answers(
    vectors: np.ndarray,
    words: sparse.csr_array,
    sides: np.ndarray,
    authors: np.ndarray,
    merit: np.ndarray,
    n: int,
) -> list[ScoredPair]:
    """Up to n pairs on different issues, with no author twice; fewer if the rest are weak.

    `words` marks each sentence's subject words, of which a pair must share some but not most.
    `merit` says how typical of its side a sentence is, and is 0 if it may not be quoted.
    The best pair scores 1.
    """
    by_side = [np.flatnonzero(sides == side) for side in np.unique(sides[merit > 0])]
    if len(by_side) < 2:
        return []
    room = max(SHORTLIST // len(by_side), 10)
    lists = [own[ranking(merit[own])[: min(room, np.count_nonzero(merit[own]))]] for own in by_side]
    company = [_company(vectors, authors, *each) for each in zip(lists, by_side, strict=True)]
    support, context = map(np.concatenate, zip(*company, strict=True))
    context = _unit(context - context.mean(axis=0))
    listed = np.concatenate(lists)
    sides, authors, words = sides[listed], authors[listed], words[listed]
    cosines = (vectors[listed] @ vectors[listed].T).clip(0, 1)

    close = (cosines >= _LEAST_COSINE) & (cosines <= _MOST_COSINE)
    i, j = np.nonzero(close & (sides[:, None] < sides))
    shared, sizes = (words @ words.T).toarray()[i, j], words.sum(axis=1)
    distinct = (shared > 0) & (shared <= _MOST_OVERLAP * (sizes[i] + sizes[j] - shared))
    i, j = i[distinct], j[distinct]
    worth = merit[listed] * np.exp(_SUPPORT * support)
    scores = cosines[i, j] ** _COSINE * worth[i] * worth[j]
    scores *= np.exp(_CONTEXT * (context @ context.T)[i, j])

    pairs: list[ScoredPair] = []
    novelty = np.ones(len(listed))
    while len(pairs) < n and len(i):
        current = scores / scores.max() * (novelty[i] * novelty[j]) ** _REPETITION
        at = current.argmax()
        if current[at] <= _LEAST_SCORE:
            break
        ends = [i[at], j[at]]
        pairs.append(ScoredPair(int(listed[ends[0]]), int(listed[ends[1]]), float(current[at])))
        nearest = cosines[ends].max(axis=0)
        spent = (nearest > _SAME_ISSUE) | np.isin(authors, authors[ends])
        novelty = np.minimum(novelty, (1 - nearest) * ~spent)
    return pairs


def _company(
    vectors: np.ndarray, authors: np.ndarray, listed: np.ndarray, side: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How closely others on its side echo each listed sentence, and what those others say.

    Two sentences may share a word by chance; their neighbours then speak of different things.
    """
    near = (vectors[listed] @ vectors[side].T).clip(0) * (authors[listed, None] != authors[side])
    k = min(_NEIGHBOURS, len(side))
    support = np.partition(near, -k, axis=1)[:, -k:].sum(axis=1) / _NEIGHBOURS
    return support, _unit(near**2 @ vectors[side] + vectors[listed] / 4)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
