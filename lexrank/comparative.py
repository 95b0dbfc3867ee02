"""Comparative LexRank (Paul, Zhai and Girju 2010) as an estimator."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from lexrank import greedy
from lexrank.inputs import (
    as_probabilities,
    as_vectors,
    as_weights,
    check_shares,
    likeliest_side,
    unit_rows,
    with_idf,
)
from lexrank.pairs import Graph, ScoredPair, select_pairs
from lexrank.walk import walk


@dataclass(eq=False)
class ComparativeLexRank:
    """Rank sentences by a random walk that moves within and between sides.

    After `fit`, `scores_` is the stationary distribution and `sides_` each sentence's likeliest
    side. A sentence that takes no part has score 0 and side -1.
    """

    same_side: float = 0.5  # λ, the chance that a step stays on its side
    damping: float = 0.01  # the chance of a jump to any sentence
    redundancy: float = 0.1  # δ, the limit on a candidate's cosine with the summary so far
    idf: bool = False
    confidence: float = 0.8  # the least P(side | document) that takes part
    self_loops: bool = False
    pair_pool: int | None = 12_000  # pairs come from this many top sentences a side; None for all

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return asdict(self)

    def set_params(self, **params: Any) -> Self:
        vars(self).update(asdict(replace(self, **params)))
        return self

    def fit(
        self,
        X: Any,
        sides: Any = None,
        weights: Any = None,
        *,
        document_probabilities: Any = None,
        mask: Any = None,
    ) -> Self:
        """Walk over sentence vectors `X`, sparse or dense and not negative.

        `sides` is labels (-1 for none) or P(side | sentence) (zeros for none); without it, all
        are on one side. `weights` says how many people wrote each sentence. The confidence filter
        reads `document_probabilities`, P(side | document) with one row per *sentence*, and is
        off without them. `mask` is False for any other sentence to leave out.
        """
        check_shares(same_side=self.same_side, damping=self.damping)
        check_shares(redundancy=self.redundancy, confidence=self.confidence)
        vectors = as_vectors(X)
        n = vectors.shape[0]
        probabilities, weights = as_probabilities(sides, n), as_weights(weights, n)
        included = probabilities.any(axis=1) & (weights > 0) & (np.diff(vectors.indptr) > 0)
        if document_probabilities is not None:
            included &= as_probabilities(document_probabilities, n).max(axis=1) >= self.confidence
        if mask is not None:
            included &= np.asarray(mask, dtype=bool)

        self.sides_ = np.where(included, likeliest_side(probabilities), -1)
        self.scores_ = np.zeros(n)
        self._nodes = nodes = np.flatnonzero(included)
        units, norms = unit_rows(with_idf(vectors[nodes]) if self.idf else vectors[nodes])
        probabilities, weights, crossing = probabilities[nodes], weights[nodes], np.zeros(0)
        if len(nodes):
            self.scores_[nodes], crossing = walk(
                units,
                probabilities,
                weights,
                same_side=self.same_side,
                damping=self.damping,
                self_loops=self.self_loops,
            )
        self._graph = Graph(units, norms, probabilities, weights, crossing)
        return self

    def macro(self, n: int) -> list[np.ndarray]:
        """For each side, up to n sentences, best first; fewer if the rest are redundant."""
        graph, scores = self._graph, self.scores_[self._nodes]
        summaries = []
        for own in self._nodes_by_side():
            picks = greedy.select(
                graph.units[own], graph.norms[own], scores[own], n, self.redundancy
            )
            summaries.append(self._nodes[own[picks]])
        return summaries

    def micro(self, n: int, *, among: Any = None) -> list[ScoredPair]:
        """Up to n pairs from different sides that share a word. No sentence is used twice.

        `among` is False for any sentence that takes part in the walk but in no pair.
        """
        scores, crossing = self.scores_[self._nodes], self._graph.crossing
        if among is not None:
            crossing = crossing * np.asarray(among, dtype=bool)[self._nodes]
        linked = (own[crossing[own] > 0] for own in self._nodes_by_side())
        best = [own[greedy.ranking(scores[own])[: self.pair_pool]] for own in linked]
        pool = np.sort(np.concatenate(best))
        if not len(pool):
            return []
        sentence = self._nodes[pool].tolist()
        pairs = select_pairs(self._graph.take(pool), n, self.redundancy)
        return [
            ScoredPair(sentence[first], sentence[second], score) for first, second, score in pairs
        ]

    def pair_scores(self, i: Any, j: Any) -> np.ndarray:
        """Equation 3 for sentences i and j, which broadcast; 0 for a sentence with itself."""
        node = np.where(self.sides_ >= 0, np.cumsum(self.sides_ >= 0) - 1, -1)
        i, j = np.broadcast_arrays(node[i], node[j])
        scores, valid = np.zeros(i.shape), (i >= 0) & (j >= 0) & (i != j)
        i, j, graph = i[valid], j[valid], self._graph
        scores[valid] = graph.cosines(i, j) * graph.opposition(i, j) * graph.traffic(i, j)
        return scores

    def _nodes_by_side(self) -> list[np.ndarray]:
        sides = self.sides_[self._nodes]
        return [np.flatnonzero(sides == side) for side in range(self._graph.probabilities.shape[1])]
