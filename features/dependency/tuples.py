"""The stream of rel(head, dependent) tuples, and the small transforms that vary it."""

from typing import NamedTuple

import numpy as np

from features.dependency.normalize import DROPPED
from features.dependency.relations import parent
from features.dependency.trees import ROOT, Column, Trees

# What may stand in a slot in place of a word's position.
ANY, POSITIVE, NEGATIVE = -1, -2, -3


class Tuples(NamedTuple):
    relation: Column
    slots: np.ndarray  # per tuple: its head and its dependent
    negated: np.ndarray
    words: np.ndarray  # the slots before any was replaced

    def take(self, chosen: np.ndarray) -> Tuples:
        return Tuples(
            self.relation.take(chosen), self.slots[chosen], self.negated[chosen], self.words[chosen]
        )


def full_tuples(trees: Trees) -> Tuples:
    """One tuple per relation of normalized trees, and root(*, word) for a word in none."""
    kept, is_root = ~trees.relation.among({DROPPED}), trees.head == ROOT
    is_head = np.zeros(len(kept), dtype=bool)
    is_head[trees.head[kept & ~is_root]] = True
    dependents = np.flatnonzero(kept & ~(is_root & is_head))
    heads = np.where(is_root, ANY, trees.head)[dependents]
    words = np.column_stack([heads, dependents])
    relation = trees.relation.put(is_root, "root").take(dependents)
    return Tuples(relation, words, np.zeros(len(words), dtype=bool), words)


def negate(tuples: Tuples) -> Tuples:
    """Mark the other tuples of every word that heads a neg relation."""
    is_neg = tuples.relation.among({"neg"})
    touched = np.isin(tuples.words, tuples.words[is_neg, 0]).any(axis=1)
    return tuples._replace(negated=touched & ~is_neg)


def generalize(tuples: Tuples) -> Tuples:
    return tuples._replace(relation=tuples.relation.map(parent))


def split(tuples: Tuples) -> Tuples:
    """rel(a, b) becomes rel(a, *) and rel(*, b)."""
    chosen, kept_slot = np.nonzero(tuples.slots != ANY)
    halves = tuples.take(chosen)
    halves.slots[np.arange(len(chosen)), 1 - kept_slot] = ANY
    return halves


def sign_words(tuples: Tuples, signs: np.ndarray) -> Tuples:
    """Replace a polar word by its sign; a tuple with two becomes two, with one replaced in each."""
    polar = (signs[tuples.words] != 0) & (tuples.words != ANY).all(axis=1, keepdims=True)
    chosen, slot = np.nonzero(np.column_stack([polar, ~polar.any(axis=1)]))
    tuples = tuples.take(chosen)
    return _signed(tuples, slot[:, None] == np.arange(2), signs)


def sign_wildcards(tuples: Tuples, signs: np.ndarray) -> Tuples:
    """In split tuples, replace the * that hides a polar word by its sign."""
    hidden = (tuples.slots == ANY) & (tuples.words != ANY)
    return _signed(tuples, hidden & (signs[tuples.words] != 0), signs)


def _signed(tuples: Tuples, replaced: np.ndarray, signs: np.ndarray) -> Tuples:
    """A sign absorbs the negation: ¬rel(a, +) is rel(a, -)."""
    positive = (signs[tuples.words] > 0) != tuples.negated[:, None]
    return tuples._replace(
        slots=np.where(replaced, np.where(positive, POSITIVE, NEGATIVE), tuples.slots),
        negated=tuples.negated & ~replaced.any(axis=1),
    )
