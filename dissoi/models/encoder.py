"""Texts as vectors that lie close when the texts are on one subject."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dissoi.errors import InputError
from dissoi.models.cache import remembered
from dissoi.models.network import Network
from dissoi.progress import Progress, silent
from features.markup import bare


class Encoder:
    """Wraps a `Network`, or any object whose `encode` turns a list of texts into a matrix."""

    def __init__(self, model: Any, progress: Progress = silent) -> None:
        if not isinstance(model, Network) and not hasattr(model, "encode"):
            raise InputError("embeddings must be a name, a folder or an object with `encode`.")
        self.name = model.name if isinstance(model, Network) else type(model).__name__
        if isinstance(model, Network) and model.classes:
            raise InputError(f"{self.name!r} is a classifier; --embeddings needs an encoder.")
        self._model = model
        self._progress = progress
        self._given: dict[str, np.ndarray] = {}  # an object's, which no file keeps

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit float32 row for each text."""
        if not len(texts):
            return self.encode([""])[:0]
        cleaned = [bare(text) for text in texts]
        if isinstance(self._model, Network):
            return remembered(self._model.identity, cleaned, self._run)
        if new := [text for text in dict.fromkeys(cleaned) if text not in self._given]:
            self._given.update(zip(new, self._ask(new), strict=True))
        return np.array([self._given[text] for text in cleaned])

    def _ask(self, texts: list[str]) -> np.ndarray:
        vectors = np.asarray(self._model.encode(texts), dtype=np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise InputError(f"{self.name}.encode must give one row of numbers for each text.")
        return _unit(vectors)

    def _run(self, texts: list[str]) -> np.ndarray:
        return _unit(self._model.run(texts, "Encoding", self._progress))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
