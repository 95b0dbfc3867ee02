"""What a round of restarts is asked to do, and what it hands back."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from tam.priors import Priors

_NOTHING = np.empty(0)


class Job(NamedTuple):
    n_topics: int
    priors: Priors
    seed: int
    stage: int  # each round draws from streams of its own
    restarts: range
    n_sweeps: int
    averaged_sweeps: int  # documents' counts are the mean over this many last sweeps
    trace_points: int
    starts: np.ndarray | None = None  # P(viewpoint | document), for all restarts or for each
    topics: np.ndarray | None = None  # [word, topic + background]: weights for the first draw
    until: Literal["viewpoints", "likelihood"] | None = None  # end once that has settled
    learns: bool = False  # the priors, from `priors` on
    held_out: np.ndarray | None = None  # [2, token]: documents and words to measure perplexity on
    lists_topics: bool = False
    pools: bool = False  # the restarts share a start, so their counts can be averaged


class Outcome(NamedTuple):
    """The first axis is the restart, except in `best_*` (the most likely one) and `mean_*`.

    A field that the job did not ask for is empty.
    """

    traces: np.ndarray  # [restart, point]: log-likelihood; NaN after an early stop
    viewpoints: np.ndarray  # [restart, document, viewpoint]
    traced_sweeps: np.ndarray  # [point]
    best_word_counts: np.ndarray
    best_document_counts: np.ndarray
    priors: np.ndarray = _NOTHING  # [restart, field of Priors]
    perplexities: np.ndarray = _NOTHING
    listed_words: np.ndarray = _NOTHING  # [restart, topic, n]: each topic's commonest words
    listed_counts: np.ndarray = _NOTHING  # their tokens
    topic_sizes: np.ndarray = _NOTHING  # [restart, topic + background]
    mean_word_counts: np.ndarray = _NOTHING
    mean_document_counts: np.ndarray = _NOTHING

    @property
    def log_likelihoods(self) -> np.ndarray:
        return self.traces[np.arange(len(self.traces)), self._last_points]

    @property
    def sweeps(self) -> np.ndarray:
        return self.traced_sweeps[self._last_points]

    @property
    def _last_points(self) -> np.ndarray:
        return np.isfinite(self.traces).sum(axis=1) - 1

    def renumbered(self, order: np.ndarray) -> Outcome:
        """With viewpoint `order[v]` as viewpoint v."""
        changes = {"viewpoints": self.viewpoints[..., order]}
        for kind in ("best", "mean"):
            names = f"{kind}_word_counts", f"{kind}_document_counts"
            words, documents = (getattr(self, name) for name in names)
            if words.size:
                changes |= zip(names, renumbered(words, documents, order), strict=True)
        return self._replace(**changes)

    def widened(self, is_used: np.ndarray) -> Outcome:
        """From the words that the restarts saw to a vocabulary with these among others."""
        changes = {"listed_words": np.flatnonzero(is_used)[self.listed_words.astype(int)]}
        for name in ("best_word_counts", "mean_word_counts"):
            if (counts := getattr(self, name)).size:
                changes[name] = np.zeros((*counts.shape[:2], len(is_used)), counts.dtype)
                changes[name][..., is_used] = counts
        return self._replace(**changes)


def renumbered(
    word_counts: np.ndarray, document_counts: np.ndarray, order: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    first = len(word_counts)
    return word_counts[:, [*order, -1]], document_counts[:, [*range(first), *(first + order)]]


def merged(outcomes: list[Outcome]) -> Outcome:
    if outcomes[0].mean_word_counts.size:
        first = outcomes[0].viewpoints.mean(axis=0)
        outcomes = [
            each.renumbered(matching_order(each.viewpoints.mean(axis=0), first))
            for each in outcomes
        ]
    best = max(outcomes, key=lambda outcome: outcome.log_likelihoods.max())
    by_restart = ("traces", "viewpoints", "priors", "perplexities", "topic_sizes")
    fields = {
        name: np.concatenate([getattr(outcome, name) for outcome in outcomes])
        for name in (*by_restart, "listed_words", "listed_counts")
    }
    if best.mean_word_counts.size:
        fields["mean_word_counts"], fields["mean_document_counts"] = pooled(
            ((each.mean_word_counts, each.mean_document_counts) for each in outcomes),
            [len(outcome.traces) for outcome in outcomes],
        )
    return best._replace(**fields)


def pooled(
    counts: Iterable[tuple[np.ndarray, np.ndarray]], weights: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """The weighted mean of word counts and of document counts."""
    words: Any = 0
    documents: Any = 0
    for (own_words, own_documents), weight in zip(counts, weights, strict=True):
        share = np.float32(weight / sum(weights))
        words = words + share * own_words.astype(np.float32)
        documents = documents + share * own_documents
    return words, documents


def matching_order(viewpoints: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """The order of its viewpoints in which a [document, viewpoint] table is most like another."""
    shared = np.einsum("dr,dv->rv", reference, viewpoints, dtype=float)
    return linear_sum_assignment(shared, maximize=True)[1]
