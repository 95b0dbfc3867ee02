"""Universal and Stanford-style trees to one scheme: content words head, prepositions collapse.

Stanford-style trees are first reshaped into Universal ones. Each step acts on all sentences at
once and leaves alone the trees that are already in shape, so the scheme needs no detecting.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.dependency.relations import PREPOSITION, common_name
from features.dependency.trees import ROOT, Column, Trees
from features.language import Language, fold

DROPPED = "punct"
_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'s", "'re"}
_SPELLED_OUT = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "sha": "shall"}
# Bounds the walks up a tree, which would never end on a file whose heads form a circle.
_MAX_STEPS = 8


def normalize(trees: Trees, language: Language) -> Trees:
    """Lower-case trees in which words that make no tuple have the relation DROPPED."""
    form = trees.form.map(lambda word: fold(word).replace("’", "'"))
    trees = trees._replace(form=form, relation=trees.relation.map(common_name))
    for step in (_head_names_by_last_word, _demote_copulas, _demote_prepositions, _flatten_lists):
        trees = step(trees)
    if language.code == "en":
        trees = _english_function_words(trees)
    negative = trees.form.among(language.negations) | trees.morphology.test(
        lambda marks: "Polarity=Neg" in marks or "PronType=Neg" in marks
    )
    trees = _relabel(trees, negative & _is(trees, "advmod", "det"), "neg")
    trees = _relabel(trees, ~trees.form.test(str.strip), DROPPED)
    return _collapse_prepositions(trees)


def _head_names_by_last_word(trees: Trees) -> Trees:
    parts = _is(trees, "flat")
    trees = _promote(trees, np.flatnonzero(parts)[::-1], "nn")
    return _relabel(trees, _is(trees, "flat"), "nn")


def _demote_copulas(trees: Trees) -> Trees:
    """Hang "it is good" on "good", but "there is hope" on "is", with "hope" as its subject."""
    existential = _of_head(trees, _has(trees, _is(trees, "expl")))
    trees = _relabel(trees, existential & _is(trees, "attr"), "nsubj")
    under_be = _of_head(trees, trees.form.among(_BE)) & ~existential
    follows = np.arange(len(trees.head)) > trees.head
    clausal = _of_head(trees, _has(trees, follows & _is(trees, "ccomp", "xcomp")))
    nominal = np.flatnonzero(under_be & _is(trees, "attr", "acomp"))
    places = np.flatnonzero(under_be & follows & ~clausal & _is(trees, "prep"))
    # A preposition that becomes the predicate hands that role to its object in the next step.
    trees = _promote(trees, np.concatenate([nominal, places]), "cop")
    return _relabel(trees, _is(trees, "attr", "acomp"), "xcomp")


def _demote_prepositions(trees: Trees) -> Trees:
    has_object = _has(trees, _is(trees, "pobj", "pcomp"))
    trees = _relabel(trees, has_object & _is(trees, "iobj"), "prep")
    # The second word of "because of", then that of "out of".
    beside_object = _of_head(trees, _has(trees, _is(trees, "pobj")))
    trees = _relabel(trees, beside_object & _is(trees, "pcomp"), "mwe")
    stacked = _is(trees, "prep") & _of_head(trees, _is(trees, "prep") & ~has_object)
    trees = _promote(trees, np.flatnonzero(stacked), "case")
    for _ in range(_MAX_STEPS):
        # Outermost first, so that no word moves twice in a round.
        objects = _is(trees, "pobj", "pcomp") & (trees.head != ROOT)
        objects &= ~_of_head(trees, objects)
        if not objects.any():
            break
        clauses = objects & _is(trees, "pcomp") & ~_has(trees, _is(trees, "pobj"))
        openers = _has(trees, clauses)
        trees = _promote(trees, np.flatnonzero(objects), "case")
        trees = _relabel(trees, openers, "mark")
        clauses &= _is(trees, "prep")
        trees = _relabel(trees, clauses, "advcl")
        trees = _relabel(trees, clauses & _of_head(trees, trees.word_class.among({"noun"})), "acl")
    return trees


def _flatten_lists(trees: Trees) -> Trees:
    """Hang every item of a list, and its "and", on the first item."""
    item, linked = _is(trees, "conj") & (trees.head != ROOT), _is(trees, "conj", "cc")
    for _ in range(_MAX_STEPS):
        climbs = linked & _of_head(trees, item)
        trees = trees._replace(head=np.where(climbs, trees.head[trees.head], trees.head))
    return trees


def _english_function_words(trees: Trees) -> Trees:
    trees = _relabel(trees, _is(trees, "aux") & trees.form.among({"to"}), "mark")
    clitics = np.flatnonzero(_is(trees, "aux", "advmod", "neg"))
    spelled_out = trees.form.take(clitics).map(lambda word: _SPELLED_OUT.get(word, word))
    possessive = _is(trees, "case", "possessive") & _of_head(trees, _is(trees, "poss"))
    return _relabel(trees._replace(form=trees.form.put(clitics, spelled_out)), possessive, DROPPED)


def _collapse_prepositions(trees: Trees) -> Trees:
    """Turn "state of Israel" into prep_of(state, israel)."""
    takes_one = _of_head(trees, _is(trees, "prep", "npadvmod"))
    first = takes_one & _is(trees, "case")
    second = _is(trees, "mwe") & _of_head(trees, first)
    moved = _is(trees, "mwe") & takes_one & _of_head(trees, _has(trees, first))
    words = np.flatnonzero(first | second | moved)
    owner = np.where(second, trees.head[trees.head], trees.head)[words]
    order = np.argsort(owner, kind="stable")
    nouns, starts = np.unique(owner[order], return_index=True)
    phrases = pa.LargeListArray.from_arrays(
        np.append(starts, len(words)), trees.form.take(words[order]).to_arrow()
    )
    names = Column.of(pc.binary_join(phrases, pa.scalar("_", pa.large_string())))
    relation = trees.relation.put(nouns, names.map(PREPOSITION.__add__)).put(words, DROPPED)
    return trees._replace(relation=relation)


def _promote(trees: Trees, candidates: np.ndarray, demoted_as: str) -> Trees:
    """Let the first candidate under each head take that head's place and its other children."""
    candidates = candidates[trees.head[candidates] != ROOT]
    old, first = np.unique(trees.head[candidates], return_index=True)
    new = candidates[first]
    # A head that is itself moving up keeps its children.
    free = ~np.isin(old, new)
    old, new = old[free], new[free]
    successor = np.append(np.arange(len(trees.head)), ROOT)
    successor[old] = new
    head = successor[trees.head]
    head[new], head[old] = head[old], new
    relation = trees.relation.put(new, trees.relation.take(old)).put(old, demoted_as)
    return trees._replace(head=head, relation=relation)


def _is(trees: Trees, *relations: str) -> np.ndarray:
    return trees.relation.among(relations)


def _relabel(trees: Trees, words: np.ndarray, relation: str) -> Trees:
    return trees._replace(relation=trees.relation.put(words, relation))


def _of_head(trees: Trees, marked: np.ndarray) -> np.ndarray:
    """The words whose head is marked."""
    return marked[trees.head] & (trees.head != ROOT)


def _has(trees: Trees, marked: np.ndarray) -> np.ndarray:
    """The words with a marked child."""
    found = np.zeros(len(marked) + 1, dtype=bool)
    found[trees.head[marked]] = True
    return found[:-1]
