"""How far one coding agrees with another. Both are people by classes, and true or false."""

from typing import NamedTuple

import numpy as np


class Agreement(NamedTuple):
    """A value for each class; NaN where it is undefined, as precision is if nothing is found."""

    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray
    kappa: np.ndarray  # Cohen's


def agreement(truth: np.ndarray, found: np.ndarray) -> Agreement:
    both, true, said = (truth & found).sum(axis=0), truth.sum(axis=0), found.sum(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        by_chance = true * said / len(truth)
        kappa = 2 * (both - by_chance) / (true + said - 2 * by_chance)
        return Agreement(both / said, both / true, 2 * both / (true + said), kappa)


def micro_agreement(truth: np.ndarray, found: np.ndarray) -> Agreement:
    """Over every pair of a person and a class, as single numbers."""
    return agreement(truth.ravel(), found.ravel())
