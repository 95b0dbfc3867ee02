"""Which side each document and sentence is on, however that became known."""

from dataclasses import dataclass

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE


@dataclass(frozen=True)
class Assignment:
    """Probabilities have one column per side; a row of zeros means that no side is known."""

    names: list[str]
    documents: np.ndarray  # P(side | document)
    sentences: np.ndarray  # P(side | sentence)
    given: np.ndarray  # per document: whether the table named its side

    @property
    def document_sides(self) -> np.ndarray:
        return np.where(self.documents.any(axis=1), self.documents.argmax(axis=1), NO_SIDE)


def given_sides(corpus: Corpus) -> Assignment:
    names, sides = corpus.responses.side_names, corpus.responses.sides[corpus.rows]
    documents = (sides[:, None] == np.arange(len(names))).astype(float)
    return Assignment(names, documents, documents[corpus.sentences.document], sides != NO_SIDE)
