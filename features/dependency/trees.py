"""Dependency trees as columns, with one entry per word."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

ROOT = -1


class Column(NamedTuple):
    """Entry i is `values[ids[i]]`, so that string work is done once per distinct value."""

    ids: np.ndarray
    values: list[str]

    @classmethod
    def of(cls, strings: pa.Array) -> Column:
        encoded = strings.dictionary_encode()
        return cls(encoded.indices.to_numpy(), encoded.dictionary.to_pylist())

    def renamed(self, values: list[str]) -> Column:
        """The same entries under new values, of which equal ones merge."""
        merged, distinct = pd.factorize(np.array(values, dtype=object))
        return Column(merged[self.ids], distinct.tolist())

    def map(self, change: Callable[[str], str]) -> Column:
        return self.renamed([change(value) for value in self.values])

    def test(self, condition: Callable[[str], object]) -> np.ndarray:
        return np.array([bool(condition(value)) for value in self.values], dtype=bool)[self.ids]

    def among(self, wanted: Collection[str]) -> np.ndarray:
        return self.test(wanted.__contains__)

    def take(self, entries: np.ndarray) -> Column:
        return Column(self.ids[entries], self.values)

    def put(self, entries: np.ndarray, new: str | Column) -> Column:
        """A copy with these entries changed."""
        other = Column(np.zeros(1, dtype=int), [new]) if isinstance(new, str) else new
        ids, values = self.ids.copy(), self.values + other.values
        ids[entries] = other.ids + len(self.values)
        return Column(ids, values).renamed(values)

    def to_arrow(self) -> pa.Array:
        return pa.array(self.values, pa.large_string()).take(self.ids)


class Trees(NamedTuple):
    """The words of any number of sentences, in order, as a parser labelled them."""

    form: Column
    lemma: Column
    tag: Column  # universal or Penn part of speech
    morphology: Column  # such as "Polarity=Neg"
    head: np.ndarray  # position among all words, or ROOT
    relation: Column

    def take(self, words: np.ndarray) -> Trees:
        """These words, which must be whole sentences; a sentence may come several times."""
        head = self.head[words]
        return Trees(
            self.form.take(words),
            self.lemma.take(words),
            self.tag.take(words),
            self.morphology.take(words),
            np.where(head == ROOT, ROOT, head - words + np.arange(len(words))),
            self.relation.take(words),
        )

    @property
    def word_class(self) -> Column:
        """One of noun, verb, adj, adverb and other."""
        return self.tag.map(lambda tag: _CLASSES.get(tag) or _CLASSES.get(tag[:2], "other"))


_CLASSES = {
    "NOUN": "noun", "PROPN": "noun", "PRON": "noun", "NN": "noun", "VERB": "verb", "VB": "verb",
    "ADJ": "adj", "JJ": "adj", "ADV": "adverb", "RB": "adverb",
}  # fmt: skip
