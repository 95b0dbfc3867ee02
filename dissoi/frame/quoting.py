"""For each point and side, the sentence that is most typical of those counted there."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from dissoi.answers.assignment import Assignment
from dissoi.frame.reading import Reading
from dissoi.frame.space import Vectors
from dissoi.frame.veto import refuses
from dissoi.results.coding import Frame, Matches
from dissoi.results.findings import Quote
from features.quotable import without_marker
from lexrank.comparative import ComparativeLexRank

_SURE = 0.7  # the least P(side | document) of a quote
_NODES = 200  # a side, in one walk
_CHECKED = 3


@dataclass(frozen=True)
class Quoter:
    """Sentences are positions in the reading."""

    reading: Reading
    assignment: Assignment

    @cached_property
    def sides(self) -> np.ndarray:
        return self.assignment.document_sides[self.reading.documents]

    @cached_property
    def may_quote(self) -> np.ndarray:
        """No quote is better than one whose side is a guess."""
        return self.assignment.documents[self.reading.documents].max(axis=1) >= _SURE

    def quote(self, sentence: int) -> Quote:
        """`sentence` is a number in the corpus."""
        corpus = self.reading.corpus
        row, document = corpus.row_of(sentence), corpus.sentences.document[sentence]
        side = self.assignment.names[self.assignment.documents[document].argmax()]
        text = without_marker(corpus.text_of(sentence))
        return Quote(row + 1, corpus.respondents.ids[row], side, text)

    def walk(self, among: np.ndarray) -> tuple[np.ndarray, ComparativeLexRank]:
        """Comparative LexRank over a seeded choice of these sentences, and that choice."""
        among = np.random.default_rng(self.reading.seed).permutation(among)
        sides = self.sides[among]
        nodes = np.concatenate([among[sides == side][:_NODES] for side in np.unique(sides)])
        vectors = _not_negative(self.reading.sentence_vectors[nodes])
        return nodes, ComparativeLexRank(same_side=SAME).fit(vectors, self.sides[nodes])

    def quotes(self, frame: Frame, matches: Matches) -> dict[tuple[int, int], Quote]:
        """By point and side. No sentence is quoted twice while another would do."""
        found, used = {}, np.zeros(len(self.sides), dtype=bool)
        reading, members = self.reading, self._members(matches, len(frame.labels))
        for point, among in enumerate(members):
            if not len(among := among[self.may_quote[among]]):
                continue
            nodes, walk = self.walk(among)
            standing = reading.standing[nodes]
            order = np.lexsort((-walk.scores_, -standing, ~reading.is_voice[nodes], used[nodes]))
            for side in np.unique(self.sides[nodes]).tolist():
                best = nodes[order][self.sides[nodes[order]] == side][:_CHECKED].tolist()
                chosen = next((at for at in best if self._agrees(at, frame.examples[point])), None)
                if chosen is not None:
                    used[chosen] = True
                    found[point, side] = self.quote(int(reading.sentences[chosen]))
        return found

    def _agrees(self, sentence: int, examples: list[str]) -> bool:
        """On a large table, the judge may not have read this sentence yet."""
        judge, text = self.reading.models.judge, self.reading.texts[sentence]
        if judge is None or not examples:
            return True
        return any(not refuses(judge.verdicts([text], [example]))[0] for example in examples)

    def _members(self, matches: Matches, n_points: int) -> list[np.ndarray]:
        """Each point's matching sentences; where no words are known, all of the row's."""
        corpus, reading = self.reading.corpus, self.reading
        documents = corpus.document_of_row[matches.rows].astype(np.int64)
        own = (corpus.rows[documents] == matches.rows) & np.isin(documents, reading.documents)
        place, start = documents[own] << 32, matches.start[own]
        ends = (reading.documents.astype(np.int64) << 32) + corpus.sentences.end[reading.sentences]
        starts = (reading.documents.astype(np.int64) << 32) + corpus.sentences.start[
            reading.sentences
        ]
        first = np.searchsorted(ends, place + start.clip(0), "right")
        last = np.searchsorted(starts, place + np.where(start < 0, 1 << 32, matches.end[own]))
        members: list[list[int]] = [[] for _ in range(n_points)]
        for point, low, high in zip(matches.points[own], first, last, strict=True):
            members[point] += range(low, high)
        return [np.unique(np.array(sentences, dtype=int)) for sentences in members]


SAME = 0.9


def _not_negative(vectors: Vectors) -> sparse.csr_array:
    """The walk needs weights of 0 or more, so each dimension's two signs become two features."""
    vectors = sparse.csr_array(vectors)
    return sparse.hstack([vectors.maximum(0), (-vectors).maximum(0)], format="csr")
