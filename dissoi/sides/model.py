"""What is kept of a fit in order to give answers their sides."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from dissoi.errors import InputError
from dissoi.models.encoder import Encoder
from dissoi.parsing.feature_sets import lexicon_identity
from dissoi.sides.counting import Chunk, FeatureCounter, Vocabulary, once_each
from dissoi.sides.linear import SideClassifier
from features.cues import takes_no_side
from features.language import get_language
from features.markup import bare
from tam import storage
from tam.model import TAM

_DRIFT = 0.1


class Prediction(NamedTuple):
    """Per document. A row of zeros means that the model gives none."""

    sides: np.ndarray  # P(side | document)
    is_unclear: np.ndarray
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
    classifier: SideClassifier | None  # None under --paper, where the TAM itself gives the sides
    encoder: str | None = None  # the name of the one that the classifier reads with
    least_probability: float | None = None  # for a side; None where no answer is ever unclear

    def predict(self, counter: FeatureCounter, encoder: Encoder | None) -> Prediction:
        if lexicon_identity(self.feature_set, counter.lexicon) != self.lexicon:
            raise InputError(
                "The model was fitted with another polarity lexicon. Give that --lexicon."
            )
        parts, known, words = [], 0, 0
        for chunk in counter.chunks(self.vocabulary, "Predicting"):
            counts = chunk.counts
            if self.tam.consensus:
                counts = once_each(counts, self.tam.estimates_.frequencies[counts.indices] > 0)
            topics, sides = self.tam.estimates_.proportions(self.tam.fold_in(counts))
            topics *= self._has_evidence(chunk)[:, None]
            parts.append((*self.place(chunk, encoder, sides), topics))
            known += int((chunk.counts @ (self._kinds.is_evidence & self._kinds.is_basic)).sum())
            words += int(chunk.content_words.sum())
        sides, is_unclear, topics = map(np.concatenate, zip(*parts, strict=True))
        # The root allows for chance in a small batch.
        if not words or known / words >= self.familiarity - _DRIFT - 1.5 / np.sqrt(words):
            return Prediction(sides, is_unclear, topics, [])
        warning = (
            "The vocabulary has drifted: the model knows only "
            f"{known / words / self.familiarity:.0%} as much of these answers' wording as of that "
            "which it was fitted on. Their sides may be wrong; fit a new model."
        )
        return Prediction(sides, is_unclear, topics, [warning])

    def place(
        self, chunk: Chunk, encoder: Encoder | None, sides: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """P(side | document), and whether it is unclear. Any classifier replaces TAM's `sides`."""
        if self.classifier:
            vectors = encoder.encode([bare(text) for text in chunk.texts]) if encoder else None
            sides = self.classifier.documents(chunk.counts, vectors)
        has_evidence, is_unclear = self._has_evidence(chunk), np.zeros(len(sides), dtype=bool)
        if self.least_probability is not None:
            is_unclear = takes_no_side(chunk.texts, get_language(self.language))
            is_unclear |= has_evidence & (sides.max(axis=1) < self.least_probability)
        return sides * (has_evidence & ~is_unclear)[:, None], is_unclear

    def to_arrays(self) -> dict[str, np.ndarray]:
        plain = self.__dataclass_fields__.keys() - {"tam", "classifier"}
        described = storage.pack({name: getattr(self, name) for name in sorted(plain)})
        parts = self.classifier._asdict() if self.classifier else {}
        classifier = {name: array for name, array in parts.items() if array is not None}
        return {"description": described, **classifier, **self.tam.to_arrays()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        tam, classifier = TAM.from_arrays(arrays), None
        described = storage.unpack(arrays["description"])
        shapes = [(tam.estimates_.word_counts.shape[2], tam.n_viewpoints)]
        if "slopes" in arrays:
            own = {name: arrays[name] for name in SideClassifier._fields if name in arrays}
            classifier = SideClassifier(**own)
            shapes += [own["slopes"].shape, (*own["weights"].shape, *own["intercepts"].shape)]
        if set(shapes) != {(len(described["vocabulary"]), len(described["names"]))}:
            raise ValueError("Its arrays do not fit its vocabulary.")
        return cls(**described, tam=tam, classifier=classifier)

    @cached_property
    def _kinds(self) -> Vocabulary:
        language = get_language(self.language)
        return Vocabulary.of(self.vocabulary, self.labels, self.feature_set, language)

    def _has_evidence(self, chunk: Chunk) -> np.ndarray:
        return (chunk.counts @ self._kinds.is_evidence > 0) & (chunk.content_words > 0)
