"""Main points: the few sentences that between them speak for the most people."""

import numpy as np
from scipy.special import expit

from lexrank.greedy import ranking

SHORTLIST = 1000
_SATURATION = 0.45  # past this cosine, a closer quote does little more for a person
_REPETITION = 1.25
SAME_POINT = 0.39  # the least cosine at which a person is counted under a quote
_COUNTED, _BLUR = 1.0, 0.05  # the bonus for getting there, and how gradually it sets in
_SAME_SENTENCE = 0.9


def agreement(
    cosines: np.ndarray, negated_rows: np.ndarray, negated_columns: np.ndarray, strict: np.ndarray
) -> np.ndarray:
    """The cosines, with 0 where one sentence is the other with a "not" in it.

    A `strict` row speaks for too many people to go by a loose likeness, so that is 0 as well.
    """
    agreed = cosines * ((cosines < _SAME_SENTENCE) | (negated_rows[:, None] == negated_columns))
    agreed[strict] *= agreed[strict] >= _SAME_SENTENCE
    return agreed


def best_per_person(similarity: np.ndarray, authors: np.ndarray) -> np.ndarray:
    """The column maxima over each run of rows by one author."""
    starts = np.flatnonzero(np.diff(authors, prepend=-1))
    return similarity if len(starts) == len(authors) else np.maximum.reduceat(similarity, starts)


def cover(
    vectors: np.ndarray,
    authors: np.ndarray,
    weights: np.ndarray,
    merit: np.ndarray,
    n: int,
    *,
    promise: np.ndarray,
    reusable: np.ndarray,
    negated: np.ndarray,
    strict: np.ndarray,
) -> list[int]:
    """Up to n sentences by greedy facility location, in which a person counts once.

    All arrays are per sentence. `authors` is sorted, and `weights` repeats each author's weight.
    `merit` scales a sentence's gain and is 0 for one that may not be quoted. Only the `SHORTLIST`
    with most `promise` are tried. An author is quoted again only if `reusable` and none is left.
    """
    candidates = np.flatnonzero(merit > 0)
    candidates = np.sort(candidates[ranking(promise[candidates])[:SHORTLIST]])
    if not len(candidates):
        return []
    cosines = (vectors @ vectors[candidates].T).clip(0, 1)
    cosines = agreement(cosines, negated, negated[candidates], strict)
    cosines[candidates, np.arange(len(candidates))] = 1
    closest = best_per_person(cosines, authors)
    # In a long text some sentence is always faintly similar, so there a real match earns more.
    bonus = _COUNTED * (1 - len(closest) / len(authors)) ** 2
    served = np.tanh(closest / _SATURATION) + bonus * expit((closest - SAME_POINT) / _BLUR)
    people = weights[np.flatnonzero(np.diff(authors, prepend=-1))].astype(np.float32)

    chosen: list[int] = []
    best, nearest = np.zeros(len(people), np.float32), np.zeros(len(candidates))
    while len(chosen) < n:
        allowed = nearest < _SAME_SENTENCE
        fresh = allowed & ~np.isin(authors[candidates], authors[chosen])
        allowed = fresh if fresh.any() else allowed & reusable[candidates]
        if not allowed.any():
            break
        # The small constant leaves merit to decide once everybody is served.
        gain = people @ (served - best[:, None]).clip(0) + 0.01 * people.min()
        score = gain * merit[candidates] * (1 - nearest) ** _REPETITION
        # A sentence that would be counted under an earlier quote makes no new point.
        if (novel := allowed & (nearest < SAME_POINT)).any():
            allowed = novel
        pick = int(np.where(allowed, score, -1).argmax())
        chosen.append(int(candidates[pick]))
        best, nearest = np.maximum(best, served[:, pick]), np.maximum(nearest, cosines[chosen[-1]])
    return chosen
