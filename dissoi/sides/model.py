"""What is kept of a fit in order to give new answers their sides."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from dissoi.corpus import Corpus
from dissoi.errors import InputError
from dissoi.feature_sets import lexicon_identity, sentence_features
from dissoi.progress import Progress, silent
from tam import storage
from tam.model import TAM


class Prediction(NamedTuple):
    """Per document. A row of zeros means that the model knows none of its features."""

    sides: np.ndarray  # P(side | document)
    topics: np.ndarray  # P(topic | document)
    warnings: list[str]


@dataclass(frozen=True)
class SideModel:
    names: list[str]
    language: str
    feature_set: str
    lexicon: str | None
    vocabulary: list[str]
    labels: list[str]  # the vocabulary, for readers
    once_per_document: bool
    tam: TAM

    def predict(
        self,
        corpus: Corpus,
        *,
        parses: str | Path | None = None,
        lexicon: str | Path | None = None,
        progress: Progress = silent,
    ) -> Prediction:
        if lexicon_identity(self.feature_set, lexicon) != self.lexicon:
            raise InputError(
                "The model was fitted with another polarity lexicon. Give that --lexicon."
            )
        features = sentence_features(
            corpus, self.feature_set, parses=parses, lexicon=lexicon, progress=progress
        )
        counts = corpus.by_document(features.aligned_to(self.vocabulary))
        counts = clipped(counts) if self.once_per_document else counts
        topics, sides = self.tam.estimates_.proportions(self.tam.fold_in(counts))
        known = has_features(counts)[:, None]
        return Prediction(sides * known, topics * known, [])

    def to_arrays(self) -> dict[str, np.ndarray]:
        described = {name: value for name, value in vars(self).items() if name != "tam"}
        return {"description": storage.pack(described), **self.tam.to_arrays()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        return cls(**storage.unpack(arrays["description"]), tam=TAM.from_arrays(arrays))


def clipped(counts: sparse.csr_array) -> sparse.csr_array:
    return (counts > 0).astype(np.int32)


def has_features(counts: sparse.csr_array) -> np.ndarray:
    return np.diff(counts.indptr) > 0
