from collections import Counter
from itertools import chain, combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation import rouge
from evaluation.rouge import Texts, combine_references, overlaps, parse_metric, union_overlaps

TOKENS = st.lists(st.integers(0, 5), max_size=14)
NAMES = ["1", "2", "3", "4", "L", "S", "SU", "S0", "S2", "SU4"]


def packed(texts):
    ids = np.array(list(chain.from_iterable(texts)), dtype=np.int32)
    return Texts(ids, np.cumsum([0, *map(len, texts)]))


def lcs_table(summary, reference):
    table = np.zeros((len(reference) + 1, len(summary) + 1), dtype=int)
    for i, wanted in enumerate(reference):
        for j, offered in enumerate(summary):
            grown = table[i, j] + 1 if wanted == offered else 0
            table[i + 1, j + 1] = max(grown, table[i, j + 1], table[i + 1, j])
    return table


def slow_units(tokens, kind, size):
    if kind == "N":
        return Counter(tuple(tokens[i : i + size]) for i in range(len(tokens) - size + 1))
    places = combinations(range(len(tokens)), 2)
    units = Counter((tokens[i], tokens[j]) for i, j in places if size is None or j - i - 1 <= size)
    return units + Counter(tokens if kind == "SU" else [])


def slow_counts(summary, reference, metric):
    if metric.kind == "L":
        return [lcs_table(summary, reference)[-1, -1], len(summary), len(reference)]
    ours, theirs = slow_units(summary, *metric), slow_units(reference, *metric)
    return [(ours & theirs).total(), ours.total(), theirs.total()]


def slow_union(summary, reference):
    hits = Counter()
    for wanted in reference:
        union = set()
        for offered in summary:
            table, i, j = lcs_table(offered, wanted), len(wanted), len(offered)
            while i and j:
                if wanted[i - 1] == offered[j - 1]:
                    i, j = i - 1, j - 1
                    union.add(i)
                elif table[i, j - 1] > table[i - 1, j]:
                    j -= 1
                else:
                    i -= 1
        hits.update(wanted[i] for i in union)
    return (hits & Counter(chain.from_iterable(summary))).total()


@pytest.mark.parametrize("block", [30, 100_000])
@given(st.lists(TOKENS, min_size=1, max_size=4))
def test_every_metric_equals_its_slow_twin(block, texts):
    pairs = np.array(list(np.ndindex(len(texts), len(texts))))
    metrics = list(map(parse_metric, NAMES))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rouge, "_BLOCK", block)
        found = overlaps(packed(texts), pairs, metrics).tolist()
    assert found == [[slow_counts(texts[a], texts[b], m) for a, b in pairs] for m in metrics]


def test_lcs_of_many_pairs_on_both_sides_of_one_machine_word():
    rng = np.random.default_rng(0)
    texts = [rng.integers(4, size=size).tolist() for size in (0, 1, 9, 63, 64, 65, 260)]
    pairs = np.array(list(np.ndindex(len(texts), len(texts))))
    found = overlaps(packed(texts), pairs, [parse_metric("L")])
    assert found[0, :, 0].tolist() == [lcs_table(texts[a], texts[b])[-1, -1] for a, b in pairs]


@given(st.lists(TOKENS, max_size=4), st.lists(TOKENS, max_size=4))
def test_summary_level_lcs_equals_its_slow_twin(summary, reference):
    found = union_overlaps([summary, reference], np.array([[0, 1]]))
    assert found[0, 0] == slow_union(summary, reference)


def test_references_combine_by_best_f_or_by_pooled_counts():
    counts, sizes = np.array([[1, 4, 2], [3, 4, 6], [0, 0, 5]]), np.array([2, 1])
    assert combine_references(counts, sizes, "best").tolist() == [[0.75, 0.5, 0.6], [0, 0, 0]]
    assert combine_references(counts, sizes, "pooled").tolist() == [[0.5, 0.5, 0.5], [0, 0, 0]]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("ROUGE-2", "rouge2"), (" lsum", "rougeLsum"), ("rougeSU4", "rougeSU4"), ("S*", "rougeS")],
)
def test_metric_names_as_people_write_them(typed, name):
    assert parse_metric(typed).name == name


@pytest.mark.parametrize(("name", "length"), [("S", 6000), ("L", 100_001)])
def test_texts_past_the_limits_are_refused(name, length):
    texts = Texts(np.zeros(length, dtype=int), np.array([0, length]))
    with pytest.raises(ValueError, match="limit"):
        overlaps(texts, np.array([[0, 0]]), [parse_metric(name)])
