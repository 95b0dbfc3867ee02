"""For each point and side, the sentence that is most typical of those counted there."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from dissoi.answers.assignment import Assignment
from dissoi.frame.reading import Reading
from dissoi.frame.space import Vectors, dense
from dissoi.frame.veto import SURE, doubts
from dissoi.results.coding import Frame, Matches
from dissoi.results.findings import Quote
from features.quotable import without_marker
from lexrank.comparative import ComparativeLexRank

_SURE = 0.7  # the least P(side | document) of a quote
_NODES = 200  # a side, in one walk
_MANY = 0.15  # of a side
_CLOSE = 0.5  # the least cosine of a quote with an example
_OWN_SIDE = 0.9  # the walk's λ
_FULLNESS = 0.2
_CENTRAL, _JUDGED = 4, 2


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
        return nodes, ComparativeLexRank(same_side=_OWN_SIDE).fit(vectors, self.sides[nodes])

    def quotes(self, frame: Frame, matches: Matches) -> dict[tuple[int, int], Quote]:
        """By point and side: one that is close to an example and agrees with it.

        A point that many of a side make gets the best there is, and any other may have none.
        """
        reading, members = self.reading, self._members(matches, len(frame.labels))
        choruses = self._choruses(members)
        example_of, closest = {}, {}  # by point and sentence, and by point and side
        for point, examples in enumerate(frame.examples):
            if examples and len(among := members[point][self.may_quote[members[point]]]):
                cosines = dense(reading.sentence_vectors[among] @ reading.vectors_of(examples).T)
                nearness = cosines.max(axis=1)
                members[point] = among[nearness >= min(_CLOSE, nearness.max())]
                for at, line in zip(among.tolist(), cosines.argmax(axis=1), strict=True):
                    example_of[point, at] = examples[line]
                for side in self._sides_with_many(among):
                    merit = (nearness + np.sign(reading.standing[among])) * (
                        self.sides[among] == side
                    )
                    closest[point, side] = int(among[merit.argmax()])
        shortlists = self._shortlists(members)
        for key, at in closest.items():
            shortlists.setdefault(key, []).append(at)
        doubt = defaultdict[tuple[int, int], float](float)
        if reading.judge:
            listed = [(point, at) for (point, _), own in shortlists.items() for at in own]
            asked = [key for key in listed if key in example_of]
            texts = [reading.texts[at] for _, at in asked], [example_of[key] for key in asked]
            doubt.update(zip(asked, doubts(reading.judge, *texts).tolist(), strict=True))
        found = {}
        for (point, side), shortlist in shortlists.items():
            best = min(shortlist, key=lambda at: max(doubt[point, at], 0))
            if doubt[point, best] <= (SURE if (point, side) in closest else 0):
                found[point, side] = self.quote(int(reading.sentences[best]))
        return found | choruses

    def _choruses(self, members: list[np.ndarray]) -> dict[tuple[int, int], Quote]:
        """A sentence that most of a side's people under a point give word for word is its quote."""
        reading, found = self.reading, {}
        for point, among in enumerate(members):
            for side in np.unique(self.sides[among]).tolist():
                own = among[self.sides[among] == side]
                senders = reading.people[reading.documents[own]] * self.may_quote[own]
                everyone = reading.people[np.unique(reading.documents[own])].sum()
                if senders.max() > max(everyone / 2, 1):
                    best = own[np.lexsort((reading.standing[own], senders))[-1]]
                    found[point, side] = self.quote(int(reading.sentences[best]))
        return found

    def _sides_with_many(self, among: np.ndarray) -> list[int]:
        def people(sentences: np.ndarray | slice) -> np.ndarray:
            documents = np.unique(self.reading.documents[sentences])
            sides, n_sides = (
                self.assignment.documents[documents].argmax(axis=1),
                len(self.assignment.names),
            )
            return np.bincount(sides, self.reading.people[documents], n_sides)

        return np.flatnonzero(people(among) > np.maximum(_MANY * people(slice(None)), 1)).tolist()

    def _shortlists(self, members: list[np.ndarray]) -> dict[tuple[int, int], list[int]]:
        """Of the most central sentences, those least like the side's quotes for larger points."""
        reading, vectors, central = self.reading, self.reading.sentence_vectors, []
        for point, among in enumerate(members):
            if not len(among := among[self.may_quote[among]]):
                continue
            nodes, walk = self.walk(among)
            # The walk alone favours a bare verdict over one that gives its reason.
            merit = (walk.scores_ + 1e-9) * reading.tokens.lengths[nodes] ** _FULLNESS
            merit *= (reading.standing * reading.is_voice)[nodes].clip(1e-3)
            for side in np.unique(self.sides[nodes]).tolist():
                own = np.flatnonzero(self.sides[nodes] == side)
                best = own[np.argsort(-merit[own], kind="stable")[:_CENTRAL]]
                best = best[merit[best] >= merit[best[0]] / 2]
                central.append((-np.sum(self.sides[among] == side), point, side, nodes[best]))
        shortlists, quoted = {}, defaultdict[int, list[int]](list)
        for _, point, side, nodes in sorted(central, key=lambda entry: entry[:3]):
            alike = dense(vectors[nodes] @ vectors[quoted[side]].T).max(axis=1, initial=0)
            shortlists[point, side] = nodes[np.argsort(alike, kind="stable")[:_JUDGED]].tolist()
            quoted[side].append(shortlists[point, side][0])
        return shortlists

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
        last = np.searchsorted(starts, place + np.where(start < 0, 1 << 32, matches.end[own]))
        members: list[list[int]] = [[] for _ in range(n_points)]
        for point, low, high in zip(matches.points[own], first, last, strict=True):
            members[point] += range(low, high)
        return [np.unique(np.array(sentences, dtype=int)) for sentences in members]


def _not_negative(vectors: Vectors) -> sparse.csr_array:
    """The walk needs weights of 0 or more, so each dimension's two signs become two features."""
    vectors = sparse.csr_array(vectors)
    return sparse.hstack([vectors.maximum(0), (-vectors).maximum(0)], format="csr")
