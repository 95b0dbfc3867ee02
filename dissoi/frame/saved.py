"""A frame as model.npz keeps it, to give a later wave the same points."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.frame.counting import Counter
from dissoi.frame.reading import Reading, read
from dissoi.frame.space import Space
from dissoi.models.choosing import Models
from dissoi.results.coding import Frame, Matches


@dataclass(frozen=True)
class SavedFrame:
    counter: Counter
    language: str
    encoder: str  # the model's name, or empty
    judge: str
    stems: list[str]
    weights: np.ndarray
    echo: float
    shared: np.ndarray
    near: float
    seed: int

    @classmethod
    def of(cls, counter: Counter, reading: Reading) -> Self:
        space, models = reading.space, reading.models
        encoder, judge = (model.name if model else "" for model in (models.encoder, models.judge))
        fitted = space.stems, space.weights, space.echo, space.shared
        return cls(
            counter, space.language.code, encoder, judge, *fitted, reading.near, reading.seed
        )

    def count(self, corpus: Corpus, models: Models) -> Matches:
        space = Space(
            corpus.language, models.encoder, self.stems, self.weights, self.echo, self.shared
        )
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
            "echo": np.array(self.echo),
            "shared": self.shared,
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
            float(arrays["echo"]),
            arrays["shared"],
            float(arrays["near"]),
            int(arrays["seed"]),
        )
