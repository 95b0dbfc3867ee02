"""What is kept of a fit in order to give answers their sides."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.parsing.feature_sets import lexicon_identity
from dissoi.progress import Progress, silent
from dissoi.sides.counting import Chunk, Counter, Vocabulary, clipped, only
from dissoi.sides.linear import Classifier
from features.language import get_language
from features.vectors import marking
from tam import storage
from tam.model import TAM

_DESCRIBED = ("names", "language", "feature_set", "lexicon", "vocabulary", "labels", "familiarity")
_DRIFT = 0.1


class Prediction(NamedTuple):
    """Per document. A row of zeros means that the model knows none of its content words."""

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
    familiarity: float  # known features per content word, in unseen answers like those fitted
    tam: TAM
    classifier: Classifier | None  # None under --paper, where the TAM itself gives the sides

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
        sides = np.zeros((corpus.n_documents, len(self.names)))
        topics = np.zeros((corpus.n_documents, self.tam.n_topics))
        is_counted, known, words = self._kinds.is_evidence & self._kinds.is_basic, 0, 0
        counter = Counter(corpus, self.feature_set, parses, lexicon, progress)
        for chunk in counter.chunks(self.vocabulary, "Predicting"):
            has_evidence = self.has_evidence(chunk)[:, None]
            mixtures = self.tam.fold_in(self._as_tam_saw(chunk.counts))
            by_topic, by_side = self.tam.estimates_.proportions(mixtures)
            if self.classifier is not None:
                by_side = self.classifier.documents(chunk.counts)
            sides[chunk.documents] = by_side * has_evidence
            topics[chunk.documents] = by_topic * has_evidence
            known += int((chunk.counts @ is_counted).sum())
            words += int(chunk.content_words.sum())
        return Prediction(sides, topics, self._drift(known, words))

    def marking_features(self, side: int, n: int = 10) -> list[str]:
        """Those that the TAM gives to this side at least twice as often as to the others."""
        counts = self.tam.estimates_.word_counts[:, :-1].sum(axis=0)
        scores = marking(counts[side], counts.sum(axis=0) - counts[side], 2)
        return [self.labels[at] for at in np.argsort(-scores, kind="stable")[:n] if scores[at] > 0]

    def has_evidence(self, chunk: Chunk) -> np.ndarray:
        return (chunk.counts @ self._kinds.is_evidence > 0) & (chunk.content_words > 0)

    def to_arrays(self) -> dict[str, np.ndarray]:
        described = storage.pack({name: getattr(self, name) for name in _DESCRIBED})
        classifier = self.classifier._asdict() if self.classifier else {}
        return {"description": described, **classifier, **self.tam.to_arrays()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        tam, classifier = TAM.from_arrays(arrays), None
        described = storage.unpack(arrays["description"])
        shape = (len(described["vocabulary"]), len(described["names"]))
        shapes = [(tam.estimates_.word_counts.shape[2], tam.n_viewpoints)]
        if "slopes" in arrays:
            classifier = Classifier(*(arrays[name] for name in Classifier._fields))
            shapes += [
                classifier.slopes.shape,
                (*classifier.weights.shape, *classifier.intercepts.shape),
            ]
        if set(shapes) != {shape}:
            raise ValueError("Its arrays do not fit its vocabulary.")
        return cls(**described, tam=tam, classifier=classifier)

    @cached_property
    def _kinds(self) -> Vocabulary:
        language = get_language(self.language)
        return Vocabulary.of(self.vocabulary, self.labels, self.feature_set, language)

    def _as_tam_saw(self, counts: sparse.csr_array) -> sparse.csr_array:
        if self.classifier is None:
            return counts
        return clipped(only(counts, self._kinds.is_plain[counts.indices]))

    def _drift(self, known: int, words: int) -> list[str]:
        # The root allows for chance in a small batch.
        if not words or known / words >= self.familiarity - _DRIFT - 1.5 / np.sqrt(words):
            return []
        return [
            "The vocabulary has drifted: the model knows only "
            f"{known / words / self.familiarity:.0%} as much of these answers' wording as of that "
            "which it was fitted on. Their sides may be wrong; fit a new model."
        ]
