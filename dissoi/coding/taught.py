"""What coded rows have taught, to apply to their own table or a later wave."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.answers.row_table import per_row
from dissoi.coding.describing import Describer, Proposals, Space
from dissoi.coding.learning import Coder
from dissoi.coding.spelling import Runs
from dissoi.models.encoder import Encoder
from dissoi.results.coding import Matches
from tam.storage import pack, unpack

_CELLS_AT_ONCE = 1_000_000  # passages times points


class Chances(NamedTuple):
    probabilities: np.ndarray  # rows by points; zeros for a row that is set aside
    passages: np.ndarray  # documents by points: the one that speaks for it most


@dataclass(frozen=True)
class TaughtModel:
    labels: list[str]
    space: Space
    coder: Coder

    def verdicts(self, describer: Describer) -> Chances:
        corpus, probabilities, best = describer.corpus, [], []
        n_parts = 1 + len(describer.passages.document) * len(self.labels) // _CELLS_AT_ONCE
        for part in np.array_split(np.arange(corpus.n_documents), min(n_parts, corpus.n_documents)):
            features = describer.describe(part, self.space, self.labels)
            scores = self.coder.scores(features)
            probabilities.append(self.coder.probabilities(scores, features).astype(np.float32))
            best.append(describer.best_passages(part, scores, self.labels))
        return Chances(per_row(corpus, np.vstack(probabilities)), np.vstack(best))

    def count(self, corpus: Corpus, encoder: Encoder | None, proposals: Proposals) -> Matches:
        encoder = encoder if len(self.space.centre) else None
        describer = Describer(corpus, encoder, proposals, clauses=self.space.clauses)
        verdicts = self.verdicts(describer)
        return as_matches(describer, verdicts, verdicts.probabilities > self.coder.threshold)

    def in_order(self, order: np.ndarray) -> Self:
        slopes, intercepts, rates, *shared = self.coder
        coder = Coder(slopes[:, order], intercepts[order], rates[order], *shared)
        return type(self)([self.labels[at] for at in order], self.space, coder)

    def to_arrays(self) -> dict[str, np.ndarray]:
        runs, centre, proposed, clauses = self.space
        names = pack([self.labels, runs, proposed, clauses])
        return {"names": names, "centre": centre, **self.coder._asdict()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        labels, runs, proposed, clauses = unpack(arrays["names"])
        coder = Coder(*(arrays[name] for name in Coder._fields))
        return cls(labels, Space(Runs(*runs), arrays["centre"], proposed, clauses), coder)


def as_matches(describer: Describer, verdicts: Chances, made: np.ndarray) -> Matches:
    """`made` is rows by points. Offsets hold only where a row has its document's very text."""
    corpus, passages = describer.corpus, describer.passages
    rows, points = np.nonzero(made)
    documents, texts = corpus.document_of_row[rows], np.array(corpus.responses.texts, object)
    best, is_same = (
        verdicts.passages[documents, points],
        texts[rows] == texts[corpus.rows[documents]],
    )
    return Matches(
        rows,
        points,
        verdicts.probabilities[made],
        np.where(is_same, passages.start[best], -1),
        np.where(is_same, passages.end[best], -1),
        corpus.is_letter[passages.sentence[best]] & (corpus.campaign_of_row[rows] > 0),
    )
