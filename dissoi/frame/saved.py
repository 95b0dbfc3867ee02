"""A frame as model.npz keeps it, to give a later wave the same points."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.frame.counting import Counter
from dissoi.frame.reading import Reading, read
from dissoi.frame.space import MeaningSpace, Space, WordSpace
from dissoi.models.choosing import Models
from dissoi.results.coding import Frame, Matches


@dataclass(frozen=True)
class SavedFrame:
    counter: Counter
    language: str
    encoder: str  # the model's name, or empty
    judge: str
    stems: list[str]  # empty with an encoder
    weights: np.ndarray  # the stems' weights, or the direction that all answers shared
    near: float
    seed: int

    @classmethod
    def of(cls, counter: Counter, reading: Reading) -> Self:
        space, models = reading.space, reading.models
        encoder, judge = (model.name if model else "" for model in (models.encoder, models.judge))
        stems, weights = (
            ([], space.shared) if isinstance(space, MeaningSpace) else (space.stems, space.weights)
        )
        language = reading.corpus.language.code
        return cls(counter, language, encoder, judge, stems, weights, reading.near, reading.seed)

    def count(self, corpus: Corpus, models: Models) -> Matches:
        space: Space = WordSpace(corpus.language, self.stems, self.weights)
        if models.encoder:
            space = MeaningSpace(models.encoder, self.weights)
        sentences = np.flatnonzero(corpus.tokens.lengths)
        return self.counter.count(
            read(corpus, sentences, models, saved=(space, self.near), seed=self.seed)
        )

    def to_arrays(self) -> dict[str, np.ndarray]:
        frame = self.counter.frame
        return {
            "labels": np.array(frame.labels, dtype=str),
            "examples": np.array([one for own in frame.examples for one in own], dtype=str),
            "n_examples": np.array(list(map(len, frame.examples)), dtype=np.int64),
            "centres": self.counter.centres,
            "language": np.array(self.language),
            "encoder": np.array(self.encoder),
            "judge": np.array(self.judge),
            "stems": np.array(self.stems, dtype=str),
            "weights": self.weights,
            "near": np.array(self.near),
            "seed": np.array(str(self.seed)),
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        examples = np.split(arrays["examples"], np.cumsum(arrays["n_examples"]))[:-1]
        frame = Frame(arrays["labels"].tolist(), [own.tolist() for own in examples])
        return cls(
            Counter(frame, arrays["centres"]),
            str(arrays["language"]),
            str(arrays["encoder"]),
            str(arrays["judge"]),
            arrays["stems"].tolist(),
            arrays["weights"],
            float(arrays["near"]),
            int(arrays["seed"]),
        )
