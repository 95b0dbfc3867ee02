"""Trees are model-written, one word each as form/head/relation[/tag]."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.dependency.counting import Recipe, tuple_features
from features.dependency.polarity import ANY_CLASS, Lexicon
from features.dependency.relations import RELATIONS, parent
from features.dependency.trees import ROOT, Column, Trees
from features.language import get_language

SIGNS = {"good": 1, "love": 1, "war": -1, "no": -1}
LEXICON = Lexicon({(word, ANY_CLASS): sign for word, sign in SIGNS.items()}, {})
POLAR = {"negation": True, "polarity": True}


def tree(text):
    words = [[*word.split("/"), "_", "_"] for word in text.split()]
    form, head, relation, tag, marks = (
        pa.array([word[field] for word in words], pa.string()) for field in range(5)
    )
    heads = np.array([int(number) - 1 if number != "0" else ROOT for number in head.to_pylist()])
    form = Column.of(form)
    return Trees(form, form, Column.of(tag), Column.of(marks), heads, Column.of(relation))


def features(text, language="en", **recipe):
    trees = tree(text)
    owner = np.zeros(len(trees.head), dtype=int)
    return tuple_features(trees, owner, 1, get_language(language), Recipe(**recipe), LEXICON)


def tuples(text, **recipe):
    found = features(text, **recipe)
    return Counter(dict(zip(found.names, found.counts.toarray()[0].tolist(), strict=True)))


def test_who_attacked_whom():
    one = "Israel/2/nsubj attacked/0/root Palestine/2/obj"
    other = "Palestine/2/nsubj attacked/0/root Israel/2/obj"
    assert set(tuples(one)) == {"nsubj(attack, israel)", "dobj(attack, palestin)"}
    assert set(tuples(other)) == {"nsubj(attack, palestin)", "dobj(attack, israel)"}
    assert tuples(one, split=True) != tuples(other, split=True)


def test_good_idea():
    text = "good/2/amod idea/0/root"
    assert set(tuples(text, split=True)) == {"amod(idea, *)", "amod(*, good)"}
    assert set(tuples(text, split=True, **POLAR)) == {"amod(idea, +)", "amod(*, good)"}
    assert set(tuples(text, **POLAR)) == {"amod(idea, +)"}


def test_negation_marks_tuples_and_flips_polarity():
    text = "no/3/det good/3/amod idea/0/root"
    assert set(tuples(text, negation=True)) == {"neg(idea, no)", "¬amod(idea, good)"}
    assert set(tuples(text, **POLAR)) == {"neg(idea, no)", "amod(idea, -)"}
    assert set(tuples(text, split=True, **POLAR)) == {
        "neg(idea, *)", "neg(*, no)", "amod(idea, -)", "¬amod(*, good)",
    }  # fmt: skip


def test_two_polar_words_are_replaced_one_at_a_time():
    assert set(tuples("love/0/root war/1/obj", **POLAR)) == {"dobj(+, war)", "dobj(love, -)"}


def test_relations_generalize_but_neg_stays():
    text = "never/2/advmod give/0/root them/2/iobj cash/2/obj in/6/case town/2/obl"
    assert set(tuples(text, general=True)) == {
        "neg(give, never)", "obj(give, them)", "obj(give, cash)", "prep(give, town)",
    }  # fmt: skip
    assert {entry.parent for entry in RELATIONS.values()} <= set(RELATIONS)


SAME_SENTENCE = {
    "negation, possessive, preposition": (
        "We/4/nsubj do/4/aux n't/4/advmod want/0/root Ann/7/nmod:poss 's/5/case car/4/obj "
        "in/9/case town/4/obl ./4/punct",
        "We/4/nsubj do/4/aux n’t/4/neg want/0/ROOT Ann/7/poss 's/5/possessive car/4/dobj "
        "in/4/prep town/8/pobj ./4/punct",
    ),
    "copula": (
        "It/4/nsubj is/4/cop not/4/advmod good/0/root for/6/case us/4/obl",
        "It/2/nsubj is/0/root not/2/neg good/2/acomp for/2/prep us/5/pobj",
    ),
    "place as predicate": (
        "It/4/nsubj is/4/cop in/4/case town/0/root",
        "It/2/nsubj is/0/root in/2/prep town/3/pobj",
    ),
    "existential": (
        "There/2/expl is/0/root no/4/det hope/2/nsubj",
        "There/2/expl is/0/root no/4/det hope/2/attr",
    ),
    "passive, name": (
        "Jobs/3/nsubj:pass were/3/aux:pass cut/0/root by/5/case Ann/3/obl:agent Lee/5/flat",
        "Jobs/3/nsubjpass were/3/auxpass cut/0/root by/3/agent Ann/6/nn Lee/4/pobj",
    ),
    "list": (
        "cars/0/root buses/1/conj and/4/cc trams/1/conj",
        "cars/0/root buses/1/conj and/2/cc trams/2/conj",
    ),
    "list of places": (
        "go/0/root to/3/case Rome/1/obl and/6/cc to/6/case Oslo/3/conj",
        "go/0/root to/1/prep Rome/2/pobj and/2/cc to/2/conj Oslo/5/pobj",
    ),
    "clauses": (
        "try/0/root to/3/mark win/1/xcomp by/5/mark voting/3/advcl",
        "try/0/root to/3/aux win/1/xcomp by/3/prep voting/4/pcomp",
    ),
    "because of": (
        "shut/0/root because/4/case of/2/fixed rain/1/obl",
        "shut/0/root because/1/prep of/2/pcomp rain/2/pobj",
    ),
    "out of": (
        "get/0/root out/4/case of/4/case town/1/obl",
        "get/0/root out/1/prep of/2/prep town/3/pobj",
    ),
}


@pytest.mark.parametrize("case", SAME_SENTENCE)
def test_universal_and_stanford_labels_agree(case):
    universal, stanford = SAME_SENTENCE[case]
    assert tuples(universal, negation=True) == tuples(stanford, negation=True)


def test_prepositions_collapse_and_contractions_are_spelled_out():
    assert set(tuples(SAME_SENTENCE["negation, possessive, preposition"][1])) == {
        "nsubj(want, we)", "aux(want, do)", "neg(want, not)", "poss(car, ann)",
        "dobj(want, car)", "prep_in(want, town)",
    }  # fmt: skip
    assert set(tuples(SAME_SENTENCE["because of"][1])) == {"prep_because_of(shut, rain)"}


def test_morphology_marks_negation_in_any_language():
    assert set(tuples("ei/2/advmod/_/Polarity=Neg ok/0/root", language="fi")) == {"neg(ok, ei)"}


@pytest.mark.parametrize("recipe", [{}, {"split": True, **POLAR}, POLAR, {"general": True}])
def test_one_word_has_a_feature(recipe):
    assert set(tuples("Good/0/root !/1/punct", **recipe)) == {"root(*, good)"}


def test_a_plus_in_the_text_is_not_a_sign():
    assert len(tuples("+/3/amod good/3/amod idea/0/root", **POLAR)) == 2


def test_labels_read_as_text():
    text = "Israel/3/nsubj never/3/advmod attacked/0/root in/5/case war/3/obl"
    assert features(text, **POLAR).labels == [
        "not: israel attacked (subject)", "never attacked (negation)", "attacked in [positive]",
    ]  # fmt: skip
    assert features("good/2/amod idea/0/root", split=True).labels == [
        "… idea (adjective)", "good … (adjective)",
    ]  # fmt: skip


def slow_tuples(words, split, negation, polarity, general):
    negated = {head for _, head, relation in words if relation == "neg"} if negation else set()
    found = Counter()
    for at, (form, head, relation) in enumerate(words[1:], 1):
        pair = (words[head][0], form)
        signs = [
            SIGNS.get(words[word][0], 0) * (polarity and words[word][2] != "neg")
            for word in (head, at)
        ]
        flipped = relation != "neg" and bool({head, at} & negated)
        name = parent(relation) if general else relation
        slots = [0, 1] if split else [slot for slot in (0, 1) if signs[slot]] or [None]
        for slot in slots:
            shown, mark = list(pair), "¬" * flipped
            if slot is not None and signs[slot]:
                shown[slot], mark = "+" if (signs[slot] > 0) != flipped else "-", ""
            elif slot is not None:
                shown[slot] = "*"
            found[f"{mark}{name}({shown[0]}, {shown[1]})"] += 1
    return found


def words_of(relations):
    forms = st.sampled_from(["good", "love", "war", "car", "town"])
    return st.lists(st.tuples(forms, st.integers(0, 20), relations), min_size=1, max_size=9)


@given(words_of(st.sampled_from(["amod", "nsubj", "dobj", "neg"])), st.tuples(*[st.booleans()] * 4))
def test_transforms_match_a_loop(drawn, switches):
    words = [("love", -1, "root")]
    words += [(form, head % at, relation) for at, (form, head, relation) in enumerate(drawn, 1)]
    text = " ".join(f"{form}/{head + 1}/{relation}" for form, head, relation in words)
    assert tuples(text, **Recipe(*switches)._asdict()) == slow_tuples(words, *switches)


@given(words_of(st.sampled_from(["prep", "pobj", "pcomp", "conj", "flat", "case", "fixed", "x"])))
def test_tangled_heads_still_convert(drawn):
    text = " ".join(f"{form}/{head % (len(drawn) + 1)}/{label}" for form, head, label in drawn)
    assert tuples(text).total() <= len(drawn)
