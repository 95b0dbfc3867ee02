"""The words that one group of people uses significantly more often than the rest."""

import numpy as np
from scipy import stats

_FALSE_DISCOVERIES = 0.05


def marking_scores(
    inside: np.ndarray, n_inside: int, outside: np.ndarray, n_outside: int
) -> np.ndarray:
    """Per word, the z-score of its higher share inside, or 0 where chance could explain it.

    `inside` and `outside` count the people who use each word, out of `n_inside` and `n_outside`.
    The test is Fisher's, two-sided by doubling, with Benjamini and Hochberg's correction.
    """
    inside, outside = np.asarray(inside, dtype=np.int64), np.asarray(outside, dtype=np.int64)
    scores, everyone, users = np.zeros(len(inside)), n_inside + n_outside, inside + outside
    if not n_inside or not n_outside:
        return scores

    def chance(at_least: np.ndarray, of: np.ndarray) -> np.ndarray:
        distinct, place = np.unique(at_least * (everyone + 1) + of, return_inverse=True)
        at_least, of = np.divmod(distinct, everyone + 1)
        return (2 * stats.hypergeom.sf(at_least - 1, everyone, of, n_inside)).clip(0, 1)[place]

    # A word too rare to pass even at its most lopsided is no test, and must not weaken the rest.
    least = chance(np.minimum(users, n_inside), users)
    passable = np.sort(least) <= _FALSE_DISCOVERIES / np.arange(1, len(least) + 1)
    tested = np.flatnonzero(least <= _FALSE_DISCOVERIES / max(int(passable.sum()), 1))
    if len(tested):
        corrected = stats.false_discovery_control(chance(inside[tested], users[tested]))
        found = tested[corrected <= _FALSE_DISCOVERIES]
        share, gap = users[found] / everyone, inside[found] / n_inside - outside[found] / n_outside
        scores[found] = gap / np.sqrt(share * (1 - share) * (1 / n_inside + 1 / n_outside))
    return scores
