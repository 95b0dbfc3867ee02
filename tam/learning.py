"""The priors under which a chain's counts are most likely, by Minka's fixed point."""

import numpy as np
from scipy.special import digamma

from tam.priors import Priors

_STEPS = 20
_LEAST, _MOST = 1e-3, 1e3
# With less, some documents do without the background, and it becomes one more topic.
_LEAST_LEVEL = 20


def learned(priors: Priors, word_counts: np.ndarray, document_counts: np.ndarray) -> Priors:
    """Counts are [cell, word] and [document, K topics + background]."""
    topics = document_counts[:, :-1]
    (topic,) = _fitted([topics], [priors.topic])
    (word,) = _fitted([word_counts], [priors.word])
    levels = [document_counts[:, -1:], topics.sum(axis=1, keepdims=True)]
    background, topical = _fitted(levels, [priors.background, priors.topical])
    scale = max(1, _LEAST_LEVEL / (background + topical))
    return priors._replace(
        topic=topic, word=word, background=background * scale, topical=topical * scale
    )


def _fitted(tables: list[np.ndarray], start: list[float]) -> list[float]:
    """One pseudo-count for each table's columns. A row of all tables is one Dirichlet draw."""
    tallies = [_tally(table) for table in tables]
    lengths = _tally(np.sum([table.sum(axis=1) for table in tables], axis=0))
    widths, priors = np.array([table.shape[1] for table in tables]), np.array(start)
    if not len(lengths[0]):
        return start
    for _ in range(_STEPS):
        gains = np.array([_gain(*pair) for pair in zip(tallies, priors, strict=True)])
        priors = np.clip(priors * gains / widths / _gain(lengths, widths @ priors), _LEAST, _MOST)
    return priors.tolist()


def _tally(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.unique(counts[counts > 0], return_counts=True)


def _gain(tally: tuple[np.ndarray, np.ndarray], prior: float) -> float:
    values, times = tally
    return (times * (digamma(values + prior) - digamma(prior))).sum()
