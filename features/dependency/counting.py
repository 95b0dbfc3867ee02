"""Trees to a count matrix of tuples, under a recipe that says which transforms apply."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from features.dependency import tuples as transforms
from features.dependency.normalize import normalize
from features.dependency.polarity import Lexicon, word_signs
from features.dependency.relations import reading
from features.dependency.trees import Column, Trees
from features.dependency.tuples import Tuples
from features.language import Language
from features.matrices import Features, count_matrix

# In this order, so that NEGATIVE, POSITIVE and ANY index them from the end of a vocabulary.
_SYMBOLS = ["-", "+", "*"]
_SYMBOL_LABELS = ["[negative]", "[positive]", "…"]


class Recipe(NamedTuple):
    split: bool = False
    negation: bool = False
    polarity: bool = False
    general: bool = False


def tuple_features(
    trees: Trees,
    text_of_word: np.ndarray,
    n_texts: int,
    language: Language,
    recipe: Recipe,
    lexicon: Lexicon | None = None,
    *,
    min_count: int = 1,
) -> Features:
    """Count each tuple for the text that holds its dependent; `text_of_word` never decreases."""
    trees = normalize(trees, language)
    tuples = transforms.full_tuples(trees)
    if recipe.negation:
        tuples = transforms.negate(tuples)
    if recipe.general:
        tuples = transforms.generalize(tuples)
    if recipe.split:
        tuples = transforms.split(tuples)
    if recipe.polarity:
        if lexicon is None:
            raise ValueError("Polarity features need a lexicon.")
        add_signs = transforms.sign_wildcards if recipe.split else transforms.sign_words
        tuples = add_signs(tuples, word_signs(trees, lexicon))

    stems = trees.form.renamed(language.stem(trees.form.values))
    stem_slots, stem_names = _slot_values(tuples, stems, _SYMBOLS, escape=True)
    feature, _ = pd.factorize(
        np.ravel_multi_index(
            (tuples.relation.ids, tuples.negated, *stem_slots.T),
            (len(tuples.relation.values), 2, len(stem_names), len(stem_names)),
        )
    )
    _, first, frequency = np.unique(feature, return_index=True, return_counts=True)
    kept = np.flatnonzero(frequency >= min_count)
    offsets = np.searchsorted(text_of_word[tuples.words[:, 1]], np.arange(n_texts + 1))
    examples = tuples.take(first[kept])
    return Features(
        count_matrix(feature, offsets, len(first))[:, kept],
        _names(examples, stem_names[stem_slots[first[kept]]]),
        _labels(examples, trees.form),
    )


def _slot_values(
    tuples: Tuples, words: Column, symbols: list[str], *, escape: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Each slot as a position in the vocabulary returned with it: the words, then the symbols."""
    # A "+" in the text is not the sign.
    values = [f"'{word}'" if escape and word in symbols else word for word in words.values]
    ids = np.append(words.ids, len(values) + np.arange(len(symbols)))
    return ids[tuples.slots], np.array(values + symbols, dtype=object)


def _names(tuples: Tuples, stems: np.ndarray) -> list[str]:
    relations = tuples.relation.values
    return [
        f"{'¬' * negated}{relations[relation]}({head}, {dependent})"
        for negated, relation, (head, dependent) in zip(
            tuples.negated.tolist(), tuples.relation.ids.tolist(), stems.tolist(), strict=True
        )
    ]


def _labels(tuples: Tuples, forms: Column) -> list[str]:
    slots, spellings = _slot_values(tuples, forms, _SYMBOL_LABELS)
    readings = [reading(relation) for relation in tuples.relation.values]
    return [
        "not: " * negated + readings[relation][0].format(*words, readings[relation][1])
        for negated, relation, words in zip(
            tuples.negated.tolist(),
            tuples.relation.ids.tolist(),
            spellings[slots].tolist(),
            strict=True,
        )
    ]
