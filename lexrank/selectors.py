"""Every selector behind one call, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse

from lexrank import divergence, greedy
from lexrank.comparative import ComparativeLexRank
from lexrank.groups import Grouped, positions_in, separate
from lexrank.inputs import as_labels, as_vectors, as_weights, check_shares, unit_rows, with_idf
from lexrank.walk import walk

# The paper's δ of 0.1 often leaves fewer sentences than were asked for.
EVERYDAY_SETTINGS: dict[str, Any] = {"redundancy": 0.5, "damping": 0.15, "idf": True}


@dataclass(frozen=True)
class Task:
    """The sentences that take part, and the settings, which default to the paper's."""

    counts: sparse.csr_array
    labels: np.ndarray
    sides: np.ndarray  # the labels, or P(side | sentence) where that was given
    weights: np.ndarray
    scores: np.ndarray | None  # for "supervised": the classifier's score for each sentence
    comments: sparse.csr_array | None  # for "comments-*": word counts, one row per side
    same_side: float = ComparativeLexRank.same_side
    damping: float = ComparativeLexRank.damping
    redundancy: float = ComparativeLexRank.redundancy
    idf: bool = ComparativeLexRank.idf
    self_loops: bool = ComparativeLexRank.self_loops

    @cached_property
    def grouped(self) -> Grouped:
        return separate(self.counts, self.labels)

    @cached_property
    def units_and_norms(self) -> tuple[sparse.csr_array, np.ndarray]:
        counts = self.grouped.counts
        return unit_rows(with_idf(counts, self.labels) if self.idf else counts)

    def top(self, scores: np.ndarray, n: int) -> np.ndarray:
        return greedy.select(*self.units_and_norms, scores, n, self.redundancy, self.labels)


def _comparative(task: Task, n: int) -> np.ndarray:
    model = ComparativeLexRank(
        task.same_side, task.damping, task.redundancy, task.idf, self_loops=task.self_loops
    )
    return np.concatenate(model.fit(task.counts, task.sides, task.weights).macro(n))


def _lexrank(task: Task, n: int) -> np.ndarray:
    # Groups share no column, so one walk ranks each as a walk of its own would.
    scores, _ = walk(
        task.units_and_norms[0],
        np.ones((len(task.labels), 1)),
        task.weights,
        same_side=1,
        damping=task.damping,
        self_loops=task.self_loops,
    )
    return task.top(scores, n)


def _kl(task: Task, n: int) -> np.ndarray:
    return divergence.greedy_kl(task.grouped, task.weights, n)


def _model_based(task: Task, n: int, *, contrastive: bool) -> np.ndarray:
    return divergence.model_based(task.grouped, task.weights, n, contrastive=contrastive)


def _by_comments(task: Task, n: int, *, by_kl: bool) -> np.ndarray:
    if task.comments is None:
        raise ValueError("The comment-based methods need comments.")
    return task.top(divergence.closeness_to_comments(task.grouped, task.comments, by_kl=by_kl), n)


def _supervised(task: Task, n: int) -> np.ndarray:
    if task.scores is None:
        raise ValueError("The supervised method needs a trained model's scores.")
    return task.top(task.scores, n)


def _lead(task: Task, n: int) -> np.ndarray:
    return np.flatnonzero(positions_in(task.labels) < n)


SELECTORS: dict[str, Callable[[Task, int], np.ndarray]] = {
    "comparative": _comparative,
    "lexrank": _lexrank,
    "kl": _kl,
    "model-based": partial(_model_based, contrastive=False),
    "contrastive": partial(_model_based, contrastive=True),
    "comments-perplexity": partial(_by_comments, by_kl=False),
    "comments-kl": partial(_by_comments, by_kl=True),
    "supervised": _supervised,
    "lead": _lead,
}
# These need nothing but counts and sides.
SIDE_METHODS = ("comparative", "lexrank", "kl", "model-based", "contrastive")


def select(
    method: str,
    counts: Any,
    n: int,
    sides: Any = None,
    weights: Any = None,
    *,
    mask: Any = None,
    scores: Any = None,
    comments: Any = None,
    **settings: Any,
) -> list[np.ndarray]:
    """For each side, up to n sentences in the order chosen.

    `counts`, `sides`, `weights` and `mask` are as in `ComparativeLexRank.fit`. To summarize many
    documents at once, pass each sentence's document as its side. `Task` lists the rest.
    """
    if method not in SELECTORS:
        raise ValueError(f"Unknown method {method!r}. Use one of: {', '.join(SELECTORS)}.")
    counts = as_vectors(counts)
    labels, n_sides = as_labels(sides, counts.shape[0])
    weights = as_weights(weights, len(labels))
    included = (labels >= 0) & (weights > 0) & (np.diff(counts.indptr) > 0)
    nodes = np.flatnonzero(included if mask is None else included & np.asarray(mask, dtype=bool))
    if comments is not None:
        comments = as_vectors(comments)
        if comments.shape[0] < n_sides or comments.shape[1] != counts.shape[1]:
            raise ValueError("Comments need a row for each side and a column for each word.")
    task = Task(
        counts[nodes],
        labels[nodes],
        (np.asarray(sides) if np.ndim(sides) == 2 else labels)[nodes],
        weights[nodes],
        None if scores is None else np.asarray(scores, dtype=float)[nodes],
        comments,
        **settings,
    )
    check_shares(same_side=task.same_side, damping=task.damping, redundancy=task.redundancy)
    picks = nodes[SELECTORS[method](task, n)] if len(nodes) else nodes
    ends = np.cumsum(np.bincount(labels[picks], minlength=n_sides))
    return np.split(picks[np.argsort(labels[picks], kind="stable")], ends[:-1])
