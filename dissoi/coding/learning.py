"""Learning who makes which point from coded rows: ridge regression, then one calibration.

Ridge learns from whole answers, and also scores each passage of one, where a single point stands
out more. A logistic regression that all points share turns leave-one-out scores into
probabilities, so a rare point borrows its calibration from the others.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from tam.blas import one_thread

_PENALTY = 1.0
_FOLDS = 10


class Evidence(NamedTuple):
    """Of some answers. A block has a line for each of them, and then one for each passage."""

    blocks: Sequence[np.ndarray | sparse.csr_array]
    owners: np.ndarray  # per passage: its answer, in order
    proposed: np.ndarray  # answers by points: whether a frame finds it there
    length: np.ndarray  # a column: a long answer makes more points


class Coder(NamedTuple):
    slopes: np.ndarray  # the features of all blocks by points
    intercepts: np.ndarray
    rates: np.ndarray  # how common each point is
    calibration: np.ndarray  # the coefficients of the `_evidence`
    threshold: np.ndarray  # the probability above which an answer makes a point

    @one_thread()
    def scores(self, features: Evidence) -> np.ndarray:
        """Answers and passages by points."""
        widths = [block.shape[1] for block in features.blocks]
        slopes = np.split(self.slopes, np.cumsum(widths[:-1]))
        return self.intercepts + sum(
            b @ own for b, own in zip(features.blocks, slopes, strict=True)
        )

    def probabilities(self, scores: np.ndarray, features: Evidence) -> np.ndarray:
        return special.expit(_evidence(scores, features, self.rates) @ self.calibration)


class HeldOut(NamedTuple):
    """Answers by points, each by a coder that neither learnt nor was calibrated on that answer."""

    probabilities: np.ndarray
    made: np.ndarray


@one_thread()
def learn(features: Evidence, truth: np.ndarray) -> tuple[Coder, HeldOut]:
    """`truth` is answers by points, and the answers must be in random order."""
    answers = np.arange(len(truth))
    owners = np.append(answers, features.owners)
    kernel = np.ones((len(owners), len(answers)))  # the 1 is the intercept
    for block in features.blocks:
        kernel += block @ block[: len(answers)].T
    inverse = np.linalg.inv(kernel[answers] + _PENALTY * np.eye(len(answers)))
    duals, hat = inverse @ truth, kernel @ inverse
    fitted, leverage = hat @ truth, hat[np.arange(len(owners)), owners]

    def without(out: np.ndarray) -> tuple[HeldOut, tuple[np.ndarray, ...]]:
        """The answers `out` by a coder without them, and the last three parts of that coder.

        It calibrates on the other answers, each scored without itself too. All those scores follow
        from the whole fit's inverse, which spares a fit for each.
        """
        pull = np.linalg.solve(inverse[np.ix_(out, out)], inverse[out]).T
        diagonal = np.diag(inverse) - (pull * inverse[:, out]).sum(axis=1)
        diagonal[out] = np.inf
        residuals = (duals - pull @ duals[out]) / diagonal[:, None]
        scores = fitted - hat[:, out] @ np.linalg.solve(inverse[np.ix_(out, out)], duals[out])
        own_pull = leverage - (hat[:, out] * pull[owners]).sum(axis=1)
        scores -= own_pull[:, None] * residuals[owners]
        kept = np.delete(answers, out)
        rates = (truth[kept].sum(axis=0) + 0.5) / (len(kept) + 1)
        evidence = _evidence(scores, features, rates)
        calibration, threshold = _calibrate(evidence[kept], truth[kept], rates)
        probabilities = special.expit(evidence[out] @ calibration)
        return HeldOut(probabilities, probabilities > threshold), (rates, calibration, threshold)

    folds = [without(out)[0] for out in np.array_split(answers, min(_FOLDS, len(answers)))]
    slopes = np.vstack([block[: len(answers)].T @ duals for block in features.blocks])
    parts = slopes, duals.sum(axis=0), *without(answers[:0])[1]
    coder = Coder(*(part.astype(np.float32) for part in parts))
    return coder, HeldOut(*map(np.vstack, zip(*folds, strict=True)))


def _evidence(scores: np.ndarray, features: Evidence, rates: np.ndarray) -> np.ndarray:
    """Answers by points by kinds of evidence."""
    whole, passages = np.split(scores, [len(features.length)])
    starts = np.searchsorted(features.owners, np.arange(len(whole)))
    kinds = (
        np.ones_like(whole),
        whole,
        (whole - rates) / np.sqrt(rates),  # ridge shrinks a rare point's scores most
        np.maximum.reduceat(passages, starts),
        np.maximum.reduceat(passages - passages.max(axis=1, keepdims=True), starts),
        np.log(rates),
        features.proposed,
        features.length,
    )
    return np.stack(np.broadcast_arrays(*kinds), axis=-1)


def _calibrate(
    evidence: np.ndarray, truth: np.ndarray, rates: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients and the threshold."""
    from sklearn.linear_model import LogisticRegression

    # Three imagined answers for which the score or the frame is right: all there is at first.
    scored, framed = np.eye(3)[1:, :, None]
    imagined = Evidence([], np.arange(3), framed, np.zeros((3, 1)))
    scores = np.tile(scored, (2, len(rates)))
    evidence = np.vstack([evidence, _evidence(scores, imagined, rates)])
    outcomes = np.vstack([truth, np.tile(scored + framed, len(rates))])
    weights = np.append(np.ones(truth.size), np.full(3 * len(rates), 1 / len(rates)))
    regression = LogisticRegression(alpha=0.01, fit_intercept=False, solver="newton-cholesky")
    regression.fit(evidence.reshape(outcomes.size, -1), outcomes.ravel(), weights)

    # With calibrated probabilities, F1 is highest at a threshold of half that highest F1. But a
    # weak model would then find far more than there is, so it stops at the number to expect.
    chances = special.expit(evidence @ regression.coef_[0]).ravel()
    order = np.argsort(-chances)
    hits, found = np.cumsum((chances * weights)[order]), np.cumsum(weights[order])
    at_most = chances[order][np.count_nonzero(found[:-1] < hits[-1])]
    return regression.coef_[0], np.array(max((hits / (found + hits[-1])).max(), min(at_most, 0.5)))
