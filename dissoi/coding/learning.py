"""Learning who makes which point from coded rows: ridge regression, then one calibration.

Ridge gives every row's leave-one-out score for nothing. A logistic regression that all points
share turns those into probabilities, so a rare point borrows its calibration from the others.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from tam.blas import one_thread

THRESHOLD = 1 / 3  # below a half, so that missed and false matches about cancel in a share
_PENALTY = 1.0
_FOLDS = 10


class Features(NamedTuple):
    """Each has a line for each row."""

    blocks: Sequence[np.ndarray | sparse.csr_array]  # for the ridge regression
    proposed: np.ndarray  # by point: whether a frame finds it there
    length: np.ndarray  # one column: a long answer makes more points


class Coder(NamedTuple):
    slopes: np.ndarray  # the features of all blocks by points
    intercepts: np.ndarray
    rates: np.ndarray  # how common each point is
    calibration: np.ndarray  # the coefficients of the `_evidence`

    @one_thread()
    def probabilities(self, features: Features) -> np.ndarray:
        blocks, proposed, length = features
        slopes = np.split(self.slopes, np.cumsum([block.shape[1] for block in blocks[:-1]]))
        scores = sum(block @ own for block, own in zip(blocks, slopes, strict=True))
        evidence = _evidence(scores + self.intercepts, proposed, length, self.rates)
        return special.expit(evidence @ self.calibration)


@one_thread()
def learn(features: Features, truth: np.ndarray) -> tuple[Coder, np.ndarray]:
    """The coder, and each row's probabilities by one that neither learnt nor calibrated on it.

    `truth` is rows by points, and the rows must be in random order.
    """
    (blocks, proposed, length), targets, n_rows = features, truth.astype(float), len(truth)
    kernel = 1 + _PENALTY * np.eye(n_rows)  # the 1 is the intercept
    for block in blocks:
        kernel += block @ block.T
    inverse = np.linalg.inv(kernel)
    duals = inverse @ targets

    held_out = np.empty(truth.shape)
    for out in np.array_split(np.arange(n_rows), min(_FOLDS, n_rows)):
        # The inverse without a fold follows from the whole one, which spares a fit for each.
        kept = np.delete(np.arange(n_rows), out)
        own, across = np.linalg.inv(inverse[np.ix_(out, out)]), inverse[np.ix_(kept, out)]
        pull = across @ own
        diagonal = inverse[kept, kept] - (pull * across).sum(axis=1)
        left_out = targets[kept] - (duals[kept] - pull @ duals[out]) / diagonal[:, None]
        rates, calibration = _calibrate(left_out, proposed[kept], length[kept], truth[kept])
        evidence = _evidence(targets[out] - own @ duals[out], proposed[out], length[out], rates)
        held_out[out] = special.expit(evidence @ calibration)

    slopes = np.vstack([block.T @ duals for block in blocks])
    left_out = targets - duals / np.diag(inverse)[:, None]
    parts = slopes, duals.sum(axis=0), *_calibrate(left_out, proposed, length, truth)
    return Coder(*(part.astype(np.float32) for part in parts)), held_out


def _evidence(
    scores: np.ndarray, proposed: np.ndarray, length: np.ndarray, rates: np.ndarray
) -> np.ndarray:
    """Rows by points by kinds. Ridge shrinks a rare point's scores most, so they also count in
    that point's own units."""
    in_own_units = (scores - rates) / np.sqrt(rates)
    kinds = np.ones_like(scores), scores, in_own_units, np.log(rates), proposed, length
    return np.stack(np.broadcast_arrays(*kinds), axis=-1)


def _calibrate(
    scores: np.ndarray, proposed: np.ndarray, length: np.ndarray, truth: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rates of the points, and the coefficients."""
    from sklearn.linear_model import LogisticRegression

    rates = (truth.sum(axis=0) + 0.5) / (len(truth) + 1)
    # Three imagined rows in which the score or the frame is right: all there is to go by at first.
    no, yes = np.zeros((1, len(rates))), np.ones((1, len(rates)))
    evidence = _evidence(
        np.vstack([scores, no, yes, no]),
        np.vstack([proposed, no, no, yes]),
        np.vstack([length, np.zeros((3, 1))]),
        rates,
    )
    weights = np.append(np.ones(truth.size), np.full(3 * len(rates), 1 / len(rates)))
    fitted = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky")
    fitted.fit(np.vstack(evidence), np.vstack([truth, no, yes, yes]).ravel(), weights)
    return rates, fitted.coef_[0]
