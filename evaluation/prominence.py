"""Prominence-weighted ROUGE recall (Paul, Zhai and Girju 2010): S_rep, S_opp and S_p."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, permutations
from typing import NamedTuple

import numpy as np

Excerpt = Sequence[str]  # tokens
Pair = tuple[int, int]
MOST_STEPS = 200_000


class Points(NamedTuple):
    """The reference: each reason's tokens, its side (from 0) and its prominence."""

    tokens: Sequence[Excerpt]
    sides: np.ndarray
    weights: np.ndarray


def side_scores(
    summaries: Sequence[Sequence[Excerpt]], points: Points, n: int
) -> tuple[float, float]:
    """S_rep and S_opp: each side's summary against its own reasons, and against the others'."""
    sides = range(len(summaries))
    if len(sides) < 2 or set(points.sides.tolist()) != set(sides):
        raise ValueError("Give a summary and reference points for each of two or more sides.")
    recall = []
    for summary in summaries:
        matched, total = _weighted_counts(summary, points, n)
        recall.append(_share(np.bincount(points.sides, matched), np.bincount(points.sides, total)))
    opposite = [recall[own][other] for own, other in permutations(sides, 2)]
    return float(np.diagonal(recall).mean()), float(np.mean(opposite))


def pair_score(
    pairs: Sequence[Sequence[Excerpt]], points: Points, contrasts: Sequence[Pair], n: int
) -> float:
    """S_p: the best recall over the references that `contrasts`, pairs of points, allow.

    A pair is one excerpt, as prominent as its two points together. No n-gram spans its two halves,
    so their order does not matter.
    """
    if not len(contrasts):
        raise ValueError("S_p needs at least one reference pair.")
    _check_weights(points)
    distinct = sorted({(min(pair), max(pair)) for pair in contrasts})
    offered = _ngrams(chain.from_iterable(pairs), n)
    counts = np.array(
        [_matches(offered, [points.tokens[at] for at in pair], n) for pair in distinct], float
    )
    counts *= points.weights[np.array(distinct)].sum(axis=1, keepdims=True)
    sums = np.array([counts[chosen].sum(axis=0) for chosen in non_overlapping(distinct)])
    return float(_share(*sums.T).max())


def non_overlapping(pairs: Sequence[Pair]) -> Iterator[list[int]]:
    """Every set of pairs, by position, that uses no point twice and has no room for another."""
    masks = [1 << int(first) | 1 << int(second) for first, second in pairs]
    stack: list[tuple[int, int, list[int]]] = [(0, 0, [])]
    for _ in range(MOST_STEPS):
        if not stack:
            return
        start, used, chosen = stack.pop()
        free = [at for at, mask in enumerate(masks) if not mask & used]
        ahead = [at for at in free if at >= start]
        if not free:
            yield chosen
        elif ahead:
            at = ahead[0]
            # Leaving a pair out is only worth trying if a later pair can take one of its points.
            if any(masks[at] & masks[later] for later in ahead[1:]):
                stack.append((at + 1, used, chosen))
            stack.append((at + 1, used | masks[at], [*chosen, at]))
    raise ValueError(f"These {len(pairs)} reference pairs overlap in too many ways. Give fewer.")


def _weighted_counts(summary: Sequence[Excerpt], points: Points, n: int) -> np.ndarray:
    _check_weights(points)
    offered = _ngrams(summary, n)
    return np.array([_matches(offered, [point], n) for point in points.tokens]).T * points.weights


def _check_weights(points: Points) -> None:
    if not (np.isfinite(points.weights) & (points.weights >= 0)).all():
        raise ValueError("A prominence must be a number, and not negative.")


def _matches(offered: Counter, reference: Iterable[Excerpt], n: int) -> tuple[int, int]:
    wanted = _ngrams(reference, n)
    return (wanted & offered).total(), wanted.total()


def _ngrams(excerpts: Iterable[Excerpt], n: int) -> Counter:
    return Counter(
        tuple(tokens[at : at + n]) for tokens in excerpts for at in range(len(tokens) - n + 1)
    )


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, 1)
