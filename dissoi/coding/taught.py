"""What coded rows have taught, to apply to their own table or a later wave."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.answers.row_table import per_row
from dissoi.coding.learning import THRESHOLD, Coder, Features
from dissoi.coding.spelling import Runs, Spelling
from dissoi.models.encoder import Encoder
from dissoi.results.coding import Frame, Matches
from features.markup import bare
from tam.storage import pack, unpack

_DOCUMENTS_AT_ONCE = 50_000


class Proposals(NamedTuple):
    """A frame, and the rows that it counts by itself."""

    frame: Frame
    matches: Matches


class Space(NamedTuple):
    """What the features of a model mean."""

    runs: Runs
    centre: np.ndarray  # of the answers' vectors; empty on words alone
    proposed: list[str]  # the labels of the frame whose matches are features


@dataclass(frozen=True)
class Describer:
    """Documents as features: their spelling, their meaning, and the points that a frame finds."""

    corpus: Corpus
    encoder: Encoder | None
    proposals: Proposals | None

    def space(self, coded: np.ndarray) -> Space:
        labels = sorted(self.proposals.frame.labels) if self.proposals else []
        return Space(self._spelling.runs_in(coded), self._vectors.mean(axis=0), labels)

    def describe(self, documents: np.ndarray, space: Space, labels: list[str]) -> Features:
        vectors = self._vectors[documents] - space.centre
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
        known = pd.Index(self.proposals.frame.labels if self.proposals else [], dtype=object)
        found = self._found[documents].astype(np.float32)
        spelling, length = self._spelling.rows(documents, space.runs)
        blocks = spelling, vectors, found[:, known.get_indexer(space.proposed)] / 2
        return Features(blocks, found[:, known.get_indexer(labels)], np.log(length)[:, None])

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling.of(self.corpus)

    @cached_property
    def _vectors(self) -> np.ndarray:
        if self.encoder is None:
            return np.empty((self.corpus.n_documents, 0), dtype=np.float32)
        texts = self.corpus.responses.texts
        return self.encoder.encode([bare(texts[row]) for row in self.corpus.rows.tolist()])

    @cached_property
    def _found(self) -> np.ndarray:
        """Documents by the frame's points, with a last column of zeros for any other label."""
        n_points = len(self.proposals.frame.labels) if self.proposals else 0
        found = np.zeros((self.corpus.n_documents, n_points + 1), dtype=bool)
        if self.proposals:
            matches = self.proposals.matches
            found[self.corpus.document_of_row[matches.rows], matches.points] = True
        return found


@dataclass(frozen=True)
class TaughtModel:
    labels: list[str]
    space: Space
    coder: Coder

    @property
    def needs_encoder(self) -> bool:
        return len(self.space.centre) > 0

    def probabilities(self, describer: Describer) -> np.ndarray:
        """Rows by points; zeros for a row that is set aside."""
        documents = np.arange(describer.corpus.n_documents)
        parts = [
            self.coder.probabilities(describer.describe(part, self.space, self.labels))
            for part in np.split(documents, documents[_DOCUMENTS_AT_ONCE::_DOCUMENTS_AT_ONCE])
        ]
        return per_row(describer.corpus, np.vstack(parts).astype(np.float32))

    def count(
        self, corpus: Corpus, encoder: Encoder | None, proposals: Proposals | None
    ) -> Matches:
        describer = Describer(corpus, encoder if self.needs_encoder else None, proposals)
        probabilities = self.probabilities(describer)
        made = probabilities > THRESHOLD
        return as_matches(corpus, made, probabilities, self.labels, proposals)

    def in_order(self, order: np.ndarray) -> Self:
        slopes, intercepts, rates, calibration = self.coder
        coder = Coder(slopes[:, order], intercepts[order], rates[order], calibration)
        return type(self)([self.labels[at] for at in order], self.space, coder)

    def to_arrays(self) -> dict[str, np.ndarray]:
        names = pack([self.labels, self.space.runs, self.space.proposed])
        return {"names": names, "centre": self.space.centre, **self.coder._asdict()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        labels, runs, proposed = unpack(arrays["names"])
        coder = Coder(*(arrays[name] for name in Coder._fields))
        return cls(labels, Space(Runs(*runs), arrays["centre"], proposed), coder)


def as_matches(
    corpus: Corpus,
    made: np.ndarray,
    probabilities: np.ndarray,
    labels: list[str],
    proposals: Proposals | None,
) -> Matches:
    """The matching words are those that the frame found, or else the whole answer."""
    rows, points = np.nonzero(made)
    start, end = np.zeros(len(rows), int), np.array(list(map(len, corpus.responses.texts)))[rows]
    own_words = np.bincount(corpus.sentences.document, ~corpus.is_letter, corpus.n_documents)
    is_copy = (corpus.campaign_of_row[rows] > 0) & (own_words[corpus.document_of_row[rows]] == 0)
    if proposals:
        frame, found = proposals
        point = pd.Index(labels, dtype=object).get_indexer(frame.labels)[found.points]
        kept = np.flatnonzero(point >= 0)
        entries = sparse.csr_array((kept + 1, (found.rows[kept], point[kept])), made.shape)
        entry = entries.toarray()[made] - 1
        own, entry = entry >= 0, entry[entry >= 0]
        start[own], end[own], is_copy[own] = (
            found.start[entry],
            found.end[entry],
            found.is_copy[entry],
        )
    return Matches(rows, points, probabilities[made], start, end, is_copy)
