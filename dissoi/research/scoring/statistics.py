"""Scores of scores: is one system better, and does a measure agree with people?"""

import numpy as np
from numpy.typing import ArrayLike

from dissoi.errors import InputError, blamed_on_input
from dissoi.research.scoring.scores import Scores
from dissoi.signature import sign
from evaluation import significance


def compare_scores(
    first: ArrayLike, second: ArrayLike, *, resamples: int = 1000, seed: int = 0
) -> Scores:
    """Two systems' scores on the same items: a paired t-test and a 95% bootstrap interval."""
    with blamed_on_input():
        ours, theirs = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
        test = significance.paired_t_test(ours, theirs)
        interval = significance.bootstrap_interval(ours - theirs, resamples=resamples, seed=seed)
    means = {"first": float(ours.mean()), "second": float(theirs.mean())}
    return Scores(
        means | test._asdict() | {"low": interval.low, "high": interval.high},
        sign("compare", test="paired-t", n=len(ours), resamples=resamples, seed=seed),
    )


def score_interval(scores: ArrayLike, *, resamples: int = 1000, seed: int = 0) -> Scores:
    """The mean of one system's scores with its 95% bootstrap interval."""
    with blamed_on_input():
        interval = significance.bootstrap_interval(scores, resamples=resamples, seed=seed)
    signature = sign("interval", n=np.size(scores), resamples=resamples, seed=seed)
    return Scores(interval._asdict(), signature)


def correlate_scores(
    metric: ArrayLike,
    human: ArrayLike,
    *,
    systems: ArrayLike | None = None,
    inputs: ArrayLike | None = None,
    method: str = "spearman",
) -> Scores:
    """How a measure follows human scores, from one entry per summary.

    `pooled` is over all summaries. With `systems`, `system_level` is over the systems' means; with
    `inputs`, `summary_level` is within each input, averaged.
    """
    for names in (systems, inputs):
        if names is not None and np.shape(names) != np.shape(metric):
            raise InputError("Name a system, or an input, for each score.")
    with blamed_on_input():
        scores = {"pooled": significance.correlation(metric, human, method)}
        if systems is not None:
            scores["system_level"] = significance.system_level(metric, human, systems, method)
        if inputs is not None:
            scores["summary_level"] = significance.summary_level(metric, human, inputs, method)
    return Scores(scores, sign("correlation", method=method, n=np.size(metric)))
