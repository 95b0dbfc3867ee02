"""The random walk of equations 1 and 2, without a sentence-by-sentence matrix."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

_TOLERANCE = 1e-11
_MAX_STEPS = 5_000
_STEPS_PER_LEAP = 50


class Walk(NamedTuple):
    scores: np.ndarray  # the stationary distribution
    crossing: np.ndarray  # P(x) / Σ sim1(x, ·), or 0 without an opposing neighbour


def other_sides(probabilities: np.ndarray) -> np.ndarray:
    """Column m is the chance of any side but m: a sum, since 1 - P would round small ones away."""
    return probabilities @ (1 - np.eye(probabilities.shape[1]))


def walk(
    units: sparse.csr_array,
    probabilities: np.ndarray,
    weights: np.ndarray,
    *,
    same_side: float,
    damping: float,
    self_loops: bool,
) -> Walk:
    """Rows of `units` have length 1. A sentence of weight w counts as w linked copies."""
    transposed = units.T
    # For z = 0 and z = 1, sim_z(i, j) = cosine(i, j) * (kinds[z, i] @ probabilities[j]).
    kinds = np.stack([probabilities, other_sides(probabilities)])
    own = (kinds * probabilities).sum(axis=2) * (0 if self_loops else np.minimum(weights, 1))

    reached = units @ (transposed @ (probabilities * weights[:, None]))
    degree = (kinds * reached).sum(axis=2) - own
    # Taking the loop away leaves rounding error in a row that has nothing else.
    linked = degree > np.maximum(1e-9 * own, 1e-200)
    per_degree = np.divide(1, degree, out=np.zeros_like(degree), where=linked)

    chance = (1 - damping) * np.array([[same_side], [1 - same_side]]) * per_degree
    leaving = (kinds * chance[:, :, None]).sum(axis=0)
    arriving = probabilities * weights[:, None]
    looping = (own * chance).sum(axis=0)
    teleport = weights / weights.sum()

    def step(scores: np.ndarray) -> np.ndarray:
        flow = units @ (transposed @ (leaving * scores[:, None]))
        moved = np.einsum("ij,ij->i", arriving, flow) - looping * scores
        return moved + (1 - moved.sum()) * teleport

    # A walker that always changes sides never settles. Resting at times mends that and keeps
    # the stationary distribution.
    scores = _settle(step, teleport, rest=max(0.1, 0.5 - same_side))
    return Walk(scores, scores * per_degree[1])


def _settle(step: Callable[[np.ndarray], np.ndarray], start: np.ndarray, rest: float) -> np.ndarray:
    scores = start
    for count in range(1, _MAX_STEPS):
        change = step(scores) - scores
        if abs(change).sum() < _TOLERANCE:
            return np.maximum(scores, 0)
        scores = scores + ((1 - rest) * change if count % _STEPS_PER_LEAP else _leap(step, change))
    raise ValueError("The walk does not settle on these sentences. Raise the damping.")


def _leap(step: Callable[[np.ndarray], np.ndarray], change: np.ndarray) -> np.ndarray:
    """Solve for the rest of the way. A few sentences linked only to each other fill up at the
    pace of the damping, which would take thousands of plain steps.
    """
    from scipy.sparse.linalg import LinearOperator, gmres

    offset = step(np.zeros_like(change))
    system = LinearOperator((len(change),) * 2, lambda x: x - step(x) + offset, dtype=float)
    return gmres(system, change, atol=_TOLERANCE / 100, restart=20, maxiter=1)[0]
