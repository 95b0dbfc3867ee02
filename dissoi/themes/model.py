"""The fitted themes, in a form that can be saved and applied to later answers."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd
from scipy import sparse

from features.matrices import count_matrix, sum_rows
from features.tokens import Tokens
from tam import storage

if TYPE_CHECKING:
    from tam.model import TAM

STABLE = 0.5
_CHUNK = 100_000
_PASSAGE_SHARE = 0.5


@dataclass(frozen=True)
class ThemeModel:
    """Theme t, counted from 1, is topic `topics[t - 1]` of the TAM and is named `labels[t - 1]`."""

    tam: TAM
    stems: list[str]
    topics: list[int]
    labels: list[str]
    least_share: float = 0.0  # of a text's topics, for a theme to be its main one

    def for_passages(self) -> Self:
        """A sentence or two are on a theme only if they are mostly on it."""
        return replace(self, least_share=_PASSAGE_SHARE)

    def assign(
        self, tokens: Tokens, documents: np.ndarray | None = None, n_documents: int = 0
    ) -> np.ndarray:
        """Each text's main theme, or 0 where it has none.

        With `documents`, the texts are sentences, and the answer is for each of `n_documents`;
        a sentence whose document is negative is left out.
        """
        counts = presence(tokens, self.stems)
        if documents is not None:
            counts = sum_rows(counts, documents, n_documents)
        return self.assign_counts(counts)

    def assign_counts(self, counts: sparse.csr_array) -> np.ndarray:
        themes = np.zeros(counts.shape[0], dtype=int)
        for start in range(0, len(themes), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            shares = self.tam.transform(counts[chunk])[:, self.topics]
            themes[chunk] = (shares.argmax(axis=1) + 1) * (shares.max(axis=1) >= self.least_share)
        return np.where(np.diff(counts.indptr) > 0, themes, 0)

    def to_arrays(self) -> dict[str, np.ndarray]:
        """Arrays that load without pickle."""
        plain = {name: value for name, value in vars(self).items() if name != "tam"}
        return self.tam.to_arrays() | {"themes": storage.pack(plain)}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        from tam.model import TAM

        return cls(TAM.from_arrays(arrays), **storage.unpack(arrays["themes"]))


def presence(tokens: Tokens, stems: list[str]) -> sparse.csr_array:
    """Which of the stems each text has, stop words aside."""
    known = pd.Index(stems, dtype=object).get_indexer(pd.Index(tokens.stems, dtype=object))
    tokens = tokens.without(tokens.is_stop_word | (known[tokens.stem_of_word] < 0))
    counts = count_matrix(known[tokens.stem_of_word][tokens.ids], tokens.offsets, len(stems))
    counts.data[:] = 1
    return counts
