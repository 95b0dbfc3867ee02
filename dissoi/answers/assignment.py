"""Which side each document and sentence is on, however that became known."""

from dataclasses import dataclass

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE

EVERYONE = "Everyone"


@dataclass(frozen=True)
class Assignment:
    """Probabilities have one column per side; a row of zeros means that no side is known."""

    names: list[str]
    documents: np.ndarray  # P(side | document)
    sentences: np.ndarray  # P(side | sentence)
    given: np.ndarray  # per document: whether the table named its side
    unclear: np.ndarray | None = None  # per document: whether it was found to take no side

    @property
    def document_sides(self) -> np.ndarray:
        return np.where(self.documents.any(axis=1), self.documents.argmax(axis=1), NO_SIDE)


def everyone(corpus: Corpus) -> Assignment:
    documents = np.ones((corpus.n_documents, 1))
    return Assignment(
        [EVERYONE], documents, documents[corpus.sentences.document], documents[:, 0] > 0
    )


def given_sides(corpus: Corpus, names: list[str] | None = None) -> Assignment:
    """`names` are the table's, or those that a model is to give where the table has none."""
    names, sides = names or corpus.responses.side_names, corpus.responses.sides[corpus.rows]
    documents = (sides[:, None] == np.arange(len(names))).astype(float)
    return Assignment(names, documents, documents[corpus.sentences.document], sides != NO_SIDE)
