"""A frame as model.npz keeps it, to give a later wave the same points."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.frame.counting import Counter
from dissoi.frame.reading import Reading, read
from dissoi.frame.space import MeaningSpace, Space, WordSpace
from dissoi.models.choosing import Models, choose_models
from dissoi.progress import Progress, silent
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
        space, judge = reading.space, reading.models.judge
        language, judging = reading.corpus.language.code, judge.name if judge else ""
        if isinstance(space, MeaningSpace):
            return cls(
                counter,
                language,
                space.encoder.name,
                judging,
                [],
                space.shared,
                reading.near,
                reading.seed,
            )
        return cls(
            counter, language, "", judging, space.stems, space.weights, reading.near, reading.seed
        )

    def models(
        self, corpus: Corpus, embeddings: Any = None, judge: Any = None, progress: Progress = silent
    ) -> Models:
        """`embeddings` and `judge` say where the same models are, if not on the hub."""
        models = choose_models(
            [],
            (embeddings or self.encoder) if self.encoder else "none",
            (judge or self.judge) if self.judge else "none",
            languages=corpus.languages,
            progress=progress,
        )
        for option, saved, given in (
            ("embeddings", self.encoder, models.encoder),
            ("judge", self.judge, models.judge),
        ):
            if saved != (given.name if given else ""):
                raise InputError(f"This frame was made with {saved!r}, so --{option} must be that.")
        return models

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
