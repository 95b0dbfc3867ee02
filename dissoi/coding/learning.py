"""Learning who makes which point from coded rows: ridge regression, then one calibration.

Ridge gives every row's leave-one-out score for nothing. A logistic regression that all points
share turns those into probabilities, so a rare point borrows its calibration from the others.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from tam.blas import one_thread

Blocks = Sequence[np.ndarray | sparse.csr_array]  # kinds of feature, each with a line per row

_PENALTY = 1.0
_FOLDS = 10
_THRESHOLDS = 0.2, 0.5  # the lowest and highest


class Calibration(NamedTuple):
    rates: np.ndarray  # how common each point is
    coefficients: np.ndarray  # of the `_evidence`
    threshold: np.ndarray

    def probabilities(self, scores: np.ndarray, proposed: np.ndarray) -> np.ndarray:
        evidence = _evidence(scores, proposed, self.rates)
        return special.expit(sum(map(np.multiply, self.coefficients, evidence)))


class Coder(NamedTuple):
    slopes: np.ndarray  # the features of all blocks by points
    intercepts: np.ndarray
    calibration: Calibration

    @one_thread()
    def probabilities(self, blocks: Blocks, proposed: np.ndarray) -> np.ndarray:
        slopes = np.split(self.slopes, np.cumsum([block.shape[1] for block in blocks[:-1]]))
        scores = sum(block @ own for block, own in zip(blocks, slopes, strict=True))
        return self.calibration.probabilities(scores + self.intercepts, proposed)


class Lesson(NamedTuple):
    """The arrays are for the coded rows, each by a coder that neither learnt nor was
    calibrated on that row."""

    coder: Coder
    probabilities: np.ndarray
    verdicts: np.ndarray


@one_thread()
def learn(blocks: Blocks, proposed: np.ndarray, truth: np.ndarray) -> Lesson:
    """`truth` and `proposed`, a frame's own verdicts, are rows by points. Shuffle the rows."""
    targets, n_rows = truth.astype(float), len(truth)
    kernel = 1 + _PENALTY * np.eye(n_rows)  # the 1 is the intercept
    for block in blocks:
        kernel += block @ block.T
    inverse = np.linalg.inv(kernel)
    duals = inverse @ targets

    probabilities, verdicts = np.empty(truth.shape), np.empty(truth.shape, dtype=bool)
    for out in np.array_split(np.arange(n_rows), min(_FOLDS, n_rows)):
        # The inverse without a fold follows from the whole one, which spares a fit for each.
        kept = np.delete(np.arange(n_rows), out)
        own, across = np.linalg.inv(inverse[np.ix_(out, out)]), inverse[np.ix_(kept, out)]
        pull = across @ own
        diagonal = inverse[kept, kept] - (pull * across).sum(axis=1)
        left_out = targets[kept] - (duals[kept] - pull @ duals[out]) / diagonal[:, None]
        calibration = _calibrate(left_out, proposed[kept], truth[kept])
        scores = targets[out] - own @ duals[out]
        probabilities[out] = calibration.probabilities(scores, proposed[out])
        verdicts[out] = probabilities[out] > calibration.threshold

    slopes = np.vstack([block.T @ duals for block in blocks]).astype(np.float32)
    calibration = _calibrate(targets - duals / np.diag(inverse)[:, None], proposed, truth)
    coder = Coder(slopes, duals.sum(axis=0).astype(np.float32), calibration)
    return Lesson(coder, probabilities, verdicts)


def _evidence(scores: np.ndarray, proposed: np.ndarray, rates: np.ndarray) -> list[np.ndarray]:
    """Ridge shrinks a rare point's scores most, so they also count in that point's own units."""
    return [np.ones_like(scores), scores, (scores - rates) / np.sqrt(rates), proposed]


def _calibrate(scores: np.ndarray, proposed: np.ndarray, truth: np.ndarray) -> Calibration:
    from sklearn.linear_model import LogisticRegression

    rates = ((truth.sum(axis=0) + 0.5) / (len(truth) + 1)).astype(np.float32)
    # Imagined rows in which the score or the frame is right: all there is to go by at first.
    nothing, all_ = np.zeros((1, len(rates))), np.ones((1, len(rates)))
    evidence = _evidence(
        np.vstack([scores, nothing, all_, nothing]),
        np.vstack([proposed, nothing, nothing, all_]),
        rates,
    )
    outcomes = np.vstack([truth, nothing, all_, all_])
    weights = np.append(np.ones(truth.size), np.full(3 * len(rates), 1 / len(rates)))
    table = np.column_stack([kind.ravel() for kind in evidence])
    fitted = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky")
    fitted.fit(table, outcomes.ravel(), weights)

    # Find as many as there are, so that mistakes in the two directions cancel in a share.
    threshold = _THRESHOLDS[1]
    if truth.any():
        probabilities = fitted.predict_proba(table[: truth.size])[:, 1]
        threshold = np.quantile(probabilities, 1 - truth.mean()).clip(*_THRESHOLDS)
    return Calibration(rates, fitted.coef_[0].astype(np.float32), np.array(threshold))
