"""Learning the sides from some labelled answers, and measuring how well that went."""

import numpy as np
from scipy import special
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from dissoi.answers.responses import NO_SIDE
from dissoi.sides.linear import Likeness, Ridge, as_clusters, scaled

_AXES = 20
_SCOUTS_SAY = 0.5
_PENALTY = 0.5
_FOLDS = 10
FEWEST_TO_MEASURE = 3  # labels on each side
_LEAST_SLOPE = 0.3


def main_axes(likeness: Likeness) -> np.ndarray:
    """Columns along which the answers differ most. No label has a part in them."""
    level, products = likeness.sample.groups.levelled, likeness.products
    others = level(level(products - np.diag(np.diag(products))).T)
    others = others - others.mean(axis=0)
    axes, sizes, _ = randomized_svd(others - others.mean(axis=1)[:, None], _AXES, random_state=0)
    return scaled(normalize(axes * np.sqrt(sizes)))


def leanings(likeness: Likeness, scouts: np.ndarray) -> np.ndarray:
    """Columns with each scout's view of each answer."""
    columns = likeness.sample.groups.levelled(np.hstack(list(scouts[..., 1:])).astype(float))
    return scaled(columns) * np.sqrt(_SCOUTS_SAY)


def learn(
    likeness: Likeness, places: np.ndarray, sides: np.ndarray, n_sides: int, seed: int
) -> tuple[np.ndarray, np.ndarray | None]:
    """Logits for the sample, and P(side) of each labelled answer had its fold no labels.

    `sides` are the given ones, and any that seed words suggest; `places` are further columns to
    learn from. Each fold repeats every step, down to the classifier that labels the rows.
    """
    teachers, given = np.flatnonzero(sides != NO_SIDE), likeness.sample.sides
    products = likeness.products[:, teachers] + places @ places[teachers].T
    ridge, is_seeded = Ridge.of(products[teachers], _PENALTY), (sides != given).any()
    priors = np.log(np.bincount(sides[teachers], minlength=n_sides).clip(1))

    def logits_from(kept: np.ndarray) -> np.ndarray:
        part, own = ridge.among(kept), teachers[kept]
        targets = np.eye(n_sides)[sides[own]]
        scores, sizes = part.predict(products[:, kept], own, targets), targets.sum(axis=0)
        if is_seeded or sizes.min() < 2:
            # How often a seed word is used says nothing about the size of its side.
            return as_clusters(scores - (targets.T @ scores[own] / sizes[:, None]).mean(0), 1.5)
        held_out = part.held_out(targets)
        middle = (targets.T @ held_out / sizes[:, None]).mean(axis=0)
        return _slope(held_out - middle, sides[own]) * (scores - middle) + priors

    logits, labelled = logits_from(np.ones(len(teachers), bool)), np.flatnonzero(given != NO_SIDE)
    if np.bincount(given[labelled], minlength=n_sides).min() < FEWEST_TO_MEASURE:
        return logits, None
    dealt = np.random.default_rng(seed).permutation(labelled)
    dealt, held_out = dealt[np.argsort(given[dealt], kind="stable")], np.zeros(logits.shape)
    for fold in (dealt[first::_FOLDS] for first in range(min(_FOLDS, len(dealt)))):
        without = logits_from(~np.isin(teachers, fold))
        held_out[fold] = likeness.ridge.predict(likeness.products, slice(None), without)[fold]
    return logits, special.softmax(held_out[labelled], axis=1)


def _slope(held_out: np.ndarray, sides: np.ndarray) -> float:
    """The log odds that a lead of 1 over another side is worth, with all sides equally common."""
    is_other = np.arange(held_out.shape[1]) != sides[:, None]
    leads = (held_out[~is_other][:, None] - held_out)[is_other]
    weights = np.repeat(1 / np.bincount(sides)[sides], held_out.shape[1] - 1)
    model = LogisticRegression(alpha=0.25, fit_intercept=False)
    weights = np.tile(weights / weights.sum() * len(sides) / 2, 2)
    model.fit(np.append(leads, -leads)[:, None], np.repeat([1, 0], len(leads)), weights)
    return max(float(model.coef_[0, 0]), _LEAST_SLOPE)
