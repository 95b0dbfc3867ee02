"""Found sides against true labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from dissoi.errors import InputError, blamed_on_input
from dissoi.research.scoring.scores import Scores
from dissoi.signature import sign
from evaluation.clustering import CONFIDENT, best_matching, clustering_scores, restart_statistics


def score_sides(
    truth: Iterable[Any],
    sides: Any,
    probabilities: ArrayLike | None = None,
    *,
    threshold: float = CONFIDENT,
    by_name: bool = False,
) -> Scores:
    """Accuracy under the best matching of `sides` to `truth`, or taking their names as they are.

    `sides` has a name per row, with its probability in `probabilities`, or is a matrix of
    P(side | row). A row with no true label is left out; one with no side counts as wrong.
    """
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a probability, from 0 to 1, unlike {threshold}.")
    labels, label_names = _coded(truth)
    if np.ndim(sides) == 2:
        matrix = np.asarray(sides, dtype=float)
        probabilities, side_names = matrix.max(axis=1), pd.RangeIndex(matrix.shape[1])
        found = np.where(matrix.any(axis=1), matrix.argmax(axis=1), -1)
    else:
        found, side_names = _coded(sides)
    confidence = np.ones(len(found)) if probabilities is None else np.asarray(probabilities, float)
    if not len(labels) == len(found) == len(confidence):
        raise InputError(
            f"There are {len(labels)} true labels, {len(found)} sides and "
            f"{len(confidence)} probabilities. Give one of each for every row."
        )
    if ((confidence < 0) | (confidence > 1 + 1e-6)).any():
        raise InputError("Probabilities must lie between 0 and 1.")
    known = labels >= 0
    if not known.any():
        raise InputError("No row has a true label.")
    labels, found, confidence = labels[known], found[known], confidence[known]
    with blamed_on_input():
        matching = label_names.get_indexer(side_names) if by_name else best_matching(labels, found)
    scores = clustering_scores(labels, found, confidence, threshold=threshold, matching=matching)
    left = {
        "Rows with no true label, left out": np.sum(~known),
        "Rows with no side, counted as wrong": np.sum(found < 0),
        "Sides matched to no label, counted as wrong": np.sum(matching < 0),
    }
    return Scores(
        {
            name: value
            for name, value in scores._asdict().items()
            if probabilities is not None or name in ("accuracy", "balanced_accuracy")
        },
        sign("sides", matching="name" if by_name else "best", threshold=threshold),
        {
            "side": side_names[: len(matching)].tolist(),
            "label": [label_names[at] if at >= 0 else None for at in matching],
        },
        [f"{what}: {count}." for what, count in left.items() if count],
    )


def score_restarts(accuracies: ArrayLike, log_likelihoods: ArrayLike) -> Scores:
    """A row of the paper's Table 1, from each restart's accuracy and log-likelihood."""
    with blamed_on_input():
        statistics = restart_statistics(accuracies, log_likelihoods)
    return Scores(statistics._asdict(), sign("restarts", n=np.size(accuracies), interval="t95"))


def _coded(names: Iterable[Any]) -> tuple[np.ndarray, pd.Index]:
    """Numbers from 0 and their names; -1 for a missing or empty name."""
    column = pd.Series(names)
    return pd.factorize(column.mask(column.isin([""])))
