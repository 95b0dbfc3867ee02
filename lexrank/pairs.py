"""Equation 3, and an exact search for its best pairs that looks at few of them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexrank.greedy import ChosenSoFar, comparable
from lexrank.inputs import per_entry, with_values
from lexrank.walk import other_sides

_PAIRS_PER_BLOCK = 4_000_000
_SKIPPED_SHARE = 0.9  # skipping more words saves products but loosens the bound
_SLACK = 1 + 1e-6  # keeps ties and rounding error inside every bound


class ScoredPair(NamedTuple):
    """`first` is on the side with the lower number."""

    first: int
    second: int
    score: float


class Graph(NamedTuple):
    """What equation 3 needs to know of each sentence."""

    units: sparse.csr_array
    norms: np.ndarray
    probabilities: np.ndarray
    weights: np.ndarray
    crossing: np.ndarray

    def take(self, sentences: np.ndarray) -> Graph:
        return Graph(*(field[sentences] for field in self))

    def cosines(self, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        return self.units[i].multiply(self.units[j]).sum(axis=1)

    def opposition(self, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", other_sides(self.probabilities[i]), self.probabilities[j])

    def traffic(self, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        """Equation 3 is this times sim1, which is the cosine times the opposition."""
        return self.crossing[i] * self.weights[j] + self.crossing[j] * self.weights[i]


def select_pairs(graph: Graph, n: int, redundancy: float) -> list[ScoredPair]:
    """Up to n pairs, each the best whose two sentences together are not redundant."""
    search = _Search(graph)
    summary, pairs = ChosenSoFar(graph.units, graph.norms, redundancy), list[ScoredPair]()
    while len(pairs) < n and (pair := search.best(summary)):
        pairs.append(pair)
        summary.add([pair.first, pair.second])
    return pairs


class _Search:
    """Prefix filtering. To beat the best pair so far, a sentence needs some least cosine. Its
    most common words cannot supply that alone, so only partners in a rarer word are looked at.
    """

    def __init__(self, graph: Graph) -> None:
        self.sides = graph.probabilities.argmax(axis=1)
        units = graph.units[:, np.argsort(-np.bincount(graph.units.indices), kind="stable")]
        units.sort_indices()
        self.graph = graph._replace(units=units)
        squares = np.concatenate([[0], np.cumsum(units.data**2)])
        so_far = np.sqrt(squares[1:] - per_entry(units, squares[units.indptr[:-1]]) + 1e-9)
        self.common_norm = with_values(units, so_far)

        # Tier t is the 2^t commonest words; `tier_norms[t]` is each sentence's length in them.
        self.tier_of_word = np.frexp(np.arange(units.shape[1]))[1]
        tiers = np.arange(self.tier_of_word[-1] + 1)
        squared = with_values(units, units.data**2)
        self.tier_norms = np.sqrt(squared @ (self.tier_of_word[:, None] <= tiers)).T.copy()

        # A pair must be found from its earlier sentence in this order, which bounds its traffic.
        self.order = np.lexsort((-graph.crossing, -graph.weights))
        weights, crossing = graph.weights[self.order], graph.crossing[self.order]
        self.reach = np.empty(len(weights))
        self.reach[self.order] = weights * (crossing + np.maximum.accumulate(crossing[::-1])[::-1])
        self.opponents = {}
        for side in np.unique(self.sides).tolist():
            others = np.flatnonzero(self.sides != side)
            self.opponents[side] = others, units[others].T.tocsr()

    def best(self, summary: ChosenSoFar) -> ScoredPair | None:
        score, ends = 0.0, (0, 0)
        for side, rows in self._blocks(summary):
            rows = rows[self.reach[rows] * _SLACK > score]
            if not len(rows):
                continue
            i, j, at_most = self._candidates(side, rows, score)
            hopeful = self._scores(i, j, at_most, summary) * _SLACK > score
            i, j = np.minimum(i, j)[hopeful], np.maximum(i, j)[hopeful]
            if not len(i):
                continue
            scores = self._scores(i, j, self.graph.cosines(i, j), summary)
            tied = np.flatnonzero(comparable(scores) == comparable(scores).max())
            at = tied[(i[tied] * len(self.order) + j[tied]).argmin()]
            found = int(i[at]), int(j[at])
            if (-np.float32(scores[at]), found) < (-np.float32(score), ends):
                score, ends = float(scores[at]), found
        first, second = sorted(ends, key=self.sides.__getitem__)
        return ScoredPair(first, second, score) if score else None

    def _blocks(self, summary: ChosenSoFar) -> Iterator[tuple[int, np.ndarray]]:
        """Small blocks first, which are cheap and raise the score to beat."""
        # A pair's vector is no longer than its parts, so some sentences are redundant in any.
        excess = summary.overlap - summary.limit * self.graph.norms * _SLACK
        usable = summary.unused & (excess + excess.min() <= 0)
        waiting = self.order[usable[self.order]]
        size, largest = 32, max(32, _PAIRS_PER_BLOCK // len(self.order))
        while len(waiting):
            block, waiting = waiting[:size], waiting[size:]
            for side in self.opponents:
                yield side, block[self.sides[block] == side]
            size = min(4 * size, largest)

    def _candidates(
        self, side: int, rows: np.ndarray, to_beat: float
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Pairs that may reach `to_beat`, with an upper bound on each cosine."""
        needed = to_beat / (self.reach[rows] * _SLACK)
        rare = self.graph.units[rows]
        skipped = self.common_norm[rows].data < per_entry(rare, needed * _SKIPPED_SHARE)
        row_of_skipped = per_entry(rare, np.arange(len(rows)))[skipped]
        rest = np.sqrt(np.bincount(row_of_skipped, rare.data[skipped] ** 2, len(rows)))
        tier = np.zeros(len(rows), dtype=np.intp)
        np.maximum.at(tier, row_of_skipped, self.tier_of_word[rare.indices[skipped]])
        rare.data[skipped] = 0
        rare.eliminate_zeros()

        others, by_word = self.opponents[side]
        shared = rare @ by_word
        kept = np.flatnonzero(shared.data >= per_entry(shared, needed - rest))
        row = np.repeat(np.arange(len(rows)), np.diff(np.searchsorted(kept, shared.indptr)))
        partners = others[shared.indices[kept]]
        at_most = shared.data[kept] + rest[row] * self.tier_norms[tier[row], partners]
        kept = np.flatnonzero(at_most >= needed[row])
        return rows[row[kept]], partners[kept], at_most[kept]

    def _scores(
        self, i: np.ndarray, j: np.ndarray, cosines: np.ndarray, summary: ChosenSoFar
    ) -> np.ndarray:
        """Equation 3, or 0 for a redundant pair. It never falls as the cosine grows."""
        graph = self.graph
        left, right = graph.norms[i], graph.norms[j]
        joint_norms = np.sqrt(left**2 + right**2 + 2 * left * right * cosines)
        allowed = summary.admits(summary.overlap[i] + summary.overlap[j], joint_norms)
        allowed &= summary.unused[i] & summary.unused[j]
        return allowed * cosines * graph.opposition(i, j) * graph.traffic(i, j)
