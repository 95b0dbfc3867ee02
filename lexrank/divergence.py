"""Selection by unigram language models.

A model's normalizer is the same for every sentence of a group and moves no ranking, so the
logarithms here are of smoothed counts.
"""

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from lexrank.groups import Grouped, grow
from lexrank.inputs import per_entry, with_values

# Added to the count of every word of a source or of comments. A summary's words get 1 each,
# since with less greedy KL prefers fragments.
SMOOTHING = 0.1


def greedy_kl(grouped: Grouped, weights: np.ndarray, n: int) -> np.ndarray:
    """Minimize KL(source ‖ summary)."""
    source = weights @ grouped.counts
    size = grouped.group_sum(source)
    n_words = grouped.group_sum(np.ones(len(source)))
    return grow(
        grouped,
        n,
        lambda counts, columns: source[columns] * np.log1p(counts),
        lambda total, length: total / size - np.log1p(length / n_words),
    )


def model_based(grouped: Grouped, weights: np.ndarray, n: int, *, contrastive: bool) -> np.ndarray:
    """Minimize KL(summary ‖ own side), plus if contrastive the mean KL(summary ‖ other side)."""
    target = np.log1p(weights @ grouped.counts / SMOOTHING)
    n_others = len(np.unique(grouped.groups)) - 1
    if contrastive and n_others > 0:
        # The sum of the two divergences is twice the divergence from this mean.
        others = np.bincount(grouped.word_of_column, target)[grouped.word_of_column] - target
        target = (target + others / n_others) / 2
    return grow(
        grouped,
        n,
        lambda counts, columns: counts * target[columns] - xlogy(counts, counts),
        lambda total, length: total / length + np.log(length),
    )


def closeness_to_comments(
    grouped: Grouped, comments: sparse.csr_array, *, by_kl: bool
) -> np.ndarray:
    """Minus each sentence's log perplexity under its group's comments, or minus its KL to them."""
    counts = grouped.counts
    shares = with_values(counts, counts.data / per_entry(counts, counts.sum(axis=1)))
    scores = shares @ np.log1p(grouped.from_words(comments) / SMOOTHING)
    if by_kl:
        scores -= with_values(shares, xlogy(shares.data, shares.data)).sum(axis=1)
    return scores
