"""Who picks the quotes and pairs: this project's method, the paper's, or another selector."""

from dataclasses import dataclass

import numpy as np

from dissoi.answers.assignment import Assignment
from dissoi.frame.classic import choose_classically
from dissoi.frame.pool import Pool
from lexrank.answers import find_answers
from lexrank.pairs import ScoredPair
from lexrank.points import cover


@dataclass(frozen=True)
class Chooser:
    pool: Pool
    assignment: Assignment
    method: str | None
    paper: bool

    def choose(
        self, sentences: np.ndarray, n_quotes: int, n_pairs: int
    ) -> tuple[list[list[int]], list[ScoredPair]]:
        """Each side's quotes, and the pairs, from among these sentences of the corpus."""
        if self.paper or self.method:
            corpus = self.pool.meaning.corpus
            return choose_classically(
                corpus, self.assignment, sentences, n_quotes, self.method, self.paper
            )
        among = np.flatnonzero(np.isin(self.pool.sentences, sentences))
        pairs = self._answers(among, n_pairs)
        sides = range(len(self.assignment.names))
        by_side = (among[self.pool.sides[among] == side] for side in sides)
        return [self._points(own, n_quotes) for own in by_side], pairs

    def _points(self, own: np.ndarray, n: int) -> list[int]:
        pool = self.pool
        authors = pool.documents[own]
        picks = cover(
            pool.vectors[own],
            authors,
            pool.weights[own],
            pool.merit[own],
            n,
            promise=pool.merit[own] * pool.centrality[own] * pool.weights[own],
            reusable=~pool.is_copied[own] | (len(np.unique(authors)) == 1),
            negated=pool.meaning.negated(pool.sentences[own]),
            strict=np.isin(authors, pool.large_letters),
        )
        return pool.sentences[own[picks]].tolist()

    def _answers(self, among: np.ndarray, n: int) -> list[ScoredPair]:
        pool = self.pool
        sides, authors, merit = pool.sides[among], pool.documents[among], pool.pair_merit[among]
        found = find_answers(pool.vectors[among], pool.words[among], sides, authors, merit, n)
        return _renumbered(found, pool.sentences[among])


def _renumbered(pairs: list[ScoredPair], sentences: np.ndarray) -> list[ScoredPair]:
    return [
        ScoredPair(int(sentences[one]), int(sentences[other]), score) for one, other, score in pairs
    ]
