"""The fitted themes, in a form that can be saved and applied to later answers."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from features.matrices import indicator, sum_rows
from features.tokens import Tokens
from features.vectors import presence
from tam import storage
from tam.model import TAM

_CHUNK = 100_000


@dataclass(frozen=True)
class ThemeModel:
    """Theme t, counted from 1, is topic `topics[t - 1]` of the TAM and is named `labels[t - 1]`."""

    tam: TAM
    stems: list[str]
    topics: list[int]
    labels: list[str]

    def assign(
        self, tokens: Tokens, documents: np.ndarray | None = None, n_documents: int = 0
    ) -> np.ndarray:
        """Each text's main theme, or 0 where it has none of the model's words.

        With `documents`, the texts are sentences, and the answer is for each of `n_documents`;
        a sentence whose document is negative is left out.
        """
        known = pd.Index(self.stems, dtype=object).get_indexer(pd.Index(tokens.stems, dtype=object))
        columns, texts = indicator(known, len(self.stems)), np.arange(len(tokens.offsets) - 1)
        chunks = np.array_split(texts, len(texts) // _CHUNK + 1)
        counts = sparse.vstack([presence(tokens.take(chunk)) @ columns for chunk in chunks])
        if documents is not None:
            counts = sum_rows(counts, documents, n_documents)
        return self.assign_counts(counts)

    def assign_counts(self, counts: sparse.csr_array) -> np.ndarray:
        themes = np.zeros(counts.shape[0], dtype=int)
        for start in range(0, len(themes), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            themes[chunk] = self.tam.transform(counts[chunk])[:, self.topics].argmax(axis=1) + 1
        return np.where(np.diff(counts.indptr) > 0, themes, 0)

    def to_arrays(self) -> dict[str, np.ndarray]:
        """Arrays that load without pickle."""
        names = {"stems": self.stems, "topics": self.topics, "labels": self.labels}
        return self.tam.to_arrays() | {"themes": storage.pack(names)}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        return cls(TAM.from_arrays(arrays), **storage.unpack(arrays["themes"]))
