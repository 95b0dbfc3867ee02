"""Answers as features: their spelling, their meaning, and the points that a frame finds there."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.coding.learning import Evidence
from dissoi.coding.passages import passages_of
from dissoi.coding.spelling import Runs, Spelling
from dissoi.models.encoder import Encoder
from dissoi.results.coding import Frame, Matches
from features.markup import bare
from features.matrices import sum_rows, unit


class Proposals(NamedTuple):
    """A frame, which may be empty, and the rows that it counts by itself."""

    frame: Frame
    matches: Matches


class Space(NamedTuple):
    """What the features of a model mean."""

    runs: Runs
    centre: np.ndarray  # of the answers' vectors; empty on words alone
    proposed: list[str]  # the labels of the frame whose matches are features
    clauses: bool  # whether the passages are clauses, and not sentences


class Describer:
    """Its matrices have a line for each document of the corpus, and then one for each passage."""

    def __init__(
        self, corpus: Corpus, encoder: Encoder | None, proposals: Proposals, *, clauses: bool
    ) -> None:
        self.corpus, self._clauses = corpus, clauses
        self.passages = passages = passages_of(corpus, clauses=clauses)
        self._spelling = Spelling.of(passages.tokens)
        whole = sum_rows(self._spelling.words, passages.document, corpus.n_documents)
        self._words = sparse.vstack([whole, self._spelling.words], format="csr")

        self._vectors = np.empty((self._words.shape[0], 0), dtype=np.float32)
        if encoder:
            texts = [corpus.responses.texts[row] for row in corpus.rows.tolist()]
            spans = zip(passages.document, passages.start, passages.end, strict=True)
            texts += [texts[document][start:end] for document, start, end in spans]
            self._vectors = encoder.encode(list(map(bare, texts)))

        # A last column of zeros stands for any label that the frame lacks.
        self._labels, found = pd.Index(proposals.frame.labels, dtype=object), proposals.matches
        self._found = np.zeros((self._words.shape[0], len(self._labels) + 1), dtype=bool)
        documents, is_placed = corpus.document_of_row[found.rows], found.start >= 0
        self._found[documents, found.points] = True
        within = passages.at(documents[is_placed], found.start[is_placed])
        self._found[corpus.n_documents + within, found.points[is_placed]] = True

    def space(self, coded: np.ndarray) -> Space:
        centre = self._vectors[: self.corpus.n_documents].mean(axis=0)
        runs = self._spelling.runs_in(self._words[coded])
        return Space(runs, centre, sorted(self._labels), self._clauses)

    def describe(self, documents: np.ndarray, space: Space, labels: list[str]) -> Evidence:
        passages, owners = self.passages.of(documents)
        lines = np.append(documents, self.corpus.n_documents + passages)
        spelling, length = self._spelling.lines(self._words[lines], space.runs)
        meaning = unit(self._vectors[lines] - space.centre)
        blocks = spelling, meaning, self._proposed(lines, space.proposed) / 2
        length = np.log(length[: len(documents), None])
        return Evidence(blocks, owners, self._proposed(documents, labels), length)

    def best_passages(
        self, documents: np.ndarray, scores: np.ndarray, labels: list[str]
    ) -> np.ndarray:
        """Documents by points. The passage in which the frame found a point comes first."""
        passages, owners = self.passages.of(documents)
        merit = scores[len(documents) :] + self._proposed(
            self.corpus.n_documents + passages, labels
        )
        starts = np.searchsorted(owners, np.arange(len(documents)))
        is_best = merit == np.maximum.reduceat(merit, starts)[owners]
        return np.maximum.reduceat(is_best * passages.astype(np.int32)[:, None], starts)

    def _proposed(self, lines: np.ndarray, labels: list[str]) -> np.ndarray:
        return self._found[lines][:, self._labels.get_indexer(labels)].astype(np.float32)
