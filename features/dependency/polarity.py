"""Which words are positive and which negative."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from features.dependency.trees import Trees

ANY_CLASS = "anypos"


class Lexicon(NamedTuple):
    """Signs (1, -1, or 0 for neutral) by word and word class, which may be ANY_CLASS."""

    forms: dict[tuple[str, str], int]
    lemmas: dict[tuple[str, str], int]  # entries that also cover their inflections

    def sign(self, form: str, lemma: str, word_class: str) -> int:
        for entries, word in ((self.forms, form), (self.lemmas, lemma)):
            for key in ((word, word_class), (word, ANY_CLASS)):
                if key in entries:
                    return entries[key]
        return 0


def word_signs(trees: Trees, lexicon: Lexicon) -> np.ndarray:
    """The sign of each word. A negation has none: its work is to flip other words' signs."""
    columns = (trees.form, trees.lemma.map(str.lower), trees.word_class)
    shape = tuple(max(len(column.values), 1) for column in columns)
    kind, kinds = pd.factorize(np.ravel_multi_index([column.ids for column in columns], shape))
    forms, lemmas, classes = (
        np.array(column.values, dtype=object)[ids]
        for column, ids in zip(columns, np.unravel_index(kinds, shape), strict=True)
    )
    signs = np.fromiter(map(lexicon.sign, forms, lemmas, classes, strict=True), np.int8)[kind]
    return np.where(trees.relation.among({"neg"}), 0, signs)
