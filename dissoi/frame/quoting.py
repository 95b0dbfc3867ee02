"""For each point and side, the sentence that is most typical of those counted there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from dissoi.answers.assignment import Assignment
from dissoi.frame import constants
from dissoi.frame.doubting import first_to_agree
from dissoi.frame.reading import Reading
from dissoi.results.coding import Frame, Matches
from dissoi.results.findings import Quote
from features.quotable import without_marker
from lexrank.comparative import ComparativeLexRank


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
        return self.assignment.documents[self.reading.documents].max(axis=1) >= constants.SURE_SIDE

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
        nodes = np.concatenate(
            [among[sides == side][: constants.MOST_NODES] for side in np.unique(sides)]
        )
        vectors = self.reading.sentence_vectors[nodes]
        # The walk needs features of 0 or more, so a sentence's are its likeness to each other one.
        likeness = sparse.csr_array((vectors @ vectors.T).clip(0))
        return nodes, ComparativeLexRank().fit(likeness, self.sides[nodes])

    def quotes(self, frame: Frame, matches: Matches) -> dict[tuple[int, int], Quote]:
        """By point and side: of the most central sentences, the first to agree with the point."""
        reading, members = self.reading, self._members(matches, len(frame.labels))
        shortlists: dict[tuple[int, int], list[int]] = {}
        for point, among in enumerate(members):
            taken = list(chain(*shortlists.values()))
            for side, own in self._shortlists(among, frame.examples[point], taken):
                shortlists[point, side] = own
        texts = [[reading.texts[at] for at in own] for own in shortlists.values()]
        best = first_to_agree(reading, texts, [frame.examples[point] for point, _ in shortlists])
        return {
            key: self.quote(int(reading.sentences[own[at]]))
            for (key, own), at in zip(shortlists.items(), best.tolist(), strict=True)
            if at >= 0
        }

    def _shortlists(
        self, among: np.ndarray, examples: list[str], taken: list[int]
    ) -> Iterator[tuple[int, list[int]]]:
        """For each side with any of these sentences. Those `taken` by other points come last."""
        if not len(among := among[self.may_quote[among]]):
            return
        reading, (nodes, walk) = self.reading, self.walk(among)
        # The walk alone favours a bare verdict over one that gives its reason.
        merit = walk.scores_ * reading.tokens.lengths[nodes] ** constants.FULLNESS
        if examples:
            cosines = reading.sentence_vectors[nodes] @ reading.vectors_of(examples).T
            merit *= cosines.max(axis=1).clip(0, constants.SURELY_NEAR)
        stands = (reading.standing * reading.is_voice)[nodes]
        order = np.lexsort((-merit, -merit * stands, np.isin(nodes, taken), stands == 0))
        for side in np.unique(self.sides[nodes]).tolist():
            best = order[self.sides[nodes[order]] == side][: constants.SHORTLIST]
            best = best[(stands[best] > 0) == (stands[best[0]] > 0)]
            yield side, self._chorus(among[self.sides[among] == side]) or nodes[best].tolist()

    def _chorus(self, own: np.ndarray) -> list[int]:
        """The sentence that most of a side's people here give word for word, if there is one."""
        reading = self.reading
        senders = reading.people[reading.documents[own]]
        everyone = reading.people[np.unique(reading.documents[own])].sum()
        best = int(own[np.lexsort((reading.standing[own], senders))[-1]])
        return [best] if senders.max() > max(everyone / 2, 1) else []

    def _members(self, matches: Matches, n_points: int) -> list[np.ndarray]:
        """Each point's matching sentences; where no words are known, all of the row's."""
        corpus, reading = self.reading.corpus, self.reading
        documents = corpus.document_of_row[matches.rows].astype(np.int64)
        own = (corpus.rows[documents] == matches.rows) & np.isin(documents, reading.documents)
        place, start = documents[own] << 32, matches.start[own]
        _, starts, ends = (
            (reading.documents.astype(np.int64) << 32) + offsets[reading.sentences]
            for offsets in corpus.sentences
        )
        first = np.searchsorted(ends, place + start.clip(0), "right")
        last = np.searchsorted(
            starts, np.where(start < 0, place + (1 << 32), place + matches.end[own])
        )
        members: list[list[int]] = [[] for _ in range(n_points)]
        for point, low, high in zip(matches.points[own], first, last, strict=True):
            members[point] += range(low, high)
        return [np.unique(np.array(sentences, dtype=int)) for sentences in members]
