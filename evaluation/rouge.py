"""ROUGE (Lin 2004) for many pairs of texts at once, from token numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from evaluation.subsequences import lcs_lengths, union_lcs_length

_NAME = re.compile(r"(?:rouge[-_]?)?(?:([1-9])|(lsum|l)|(su|s)(\d{1,4}|\*)?)")
_BLOCK = 100_000  # n-grams per block of pairs: enough to hide the cost of a call, and in cache
MOST_SKIP_BIGRAMS = 25_000_000  # in one pair of texts
MOST_LCS_TOKENS = 200_000  # in one pair of texts


class Metric(NamedTuple):
    kind: str  # N, L, Lsum, S or SU
    size: int | None  # N: the n. S and SU: the most words skipped, or None for any number

    @property
    def name(self) -> str:
        return f"rouge{self.kind.removeprefix('N')}{'' if self.size is None else self.size}"


class Texts(NamedTuple):
    """Text i is `ids[offsets[i]:offsets[i + 1]]`."""

    ids: np.ndarray
    offsets: np.ndarray

    def to_lists(self) -> list[list[int]]:
        flat = self.ids.tolist()
        return [flat[start:end] for start, end in pairwise(self.offsets.tolist())]


def parse_metric(name: str) -> Metric:
    found = _NAME.fullmatch(name.strip().lower())
    if not found:
        raise ValueError(
            f"Unknown ROUGE metric {name!r}. Use 1 to 9, L, Lsum, S, SU, or a skip such as SU4."
        )
    n, lcs, skip, gap = found.groups()
    if skip:
        return Metric(skip.upper(), None if gap in (None, "*") else int(gap))
    return Metric("N", int(n)) if n else Metric(lcs.title(), None)


def overlaps(texts: Texts, pairs: np.ndarray, metrics: Sequence[Metric]) -> np.ndarray:
    """Per metric and (summary, reference) pair: units matched, in the summary, in the reference."""
    lengths = np.diff(texts.offsets)[pairs]
    counts = np.empty((len(metrics), len(pairs), 3), dtype=np.int64)
    work = lengths.sum(axis=1) + 1
    for at, metric in enumerate(metrics):
        counts[at, :, 1:] = _units(lengths, metric)
        sizes = counts[at, :, 1:].sum(axis=1)
        _check_size(metric, int(sizes.max(initial=0)))
        work = np.maximum(work, sizes)
    cuts = np.flatnonzero(np.diff(np.cumsum(work) // _BLOCK)) + 1
    for start, end in pairwise([0, *cuts.tolist(), len(pairs)]):
        shared = _SharedTokens(texts, pairs[start:end], lengths[start:end])
        for at, metric in enumerate(metrics):
            counts[at, start:end, 0] = shared.matches(metric)
    return counts


def union_overlaps(texts: Sequence[Sequence[Sequence[int]]], pairs: np.ndarray) -> np.ndarray:
    """The same three counts for ROUGE-Lsum, from texts as lists of sentences."""
    lengths = np.array([sum(map(len, text)) for text in texts])[pairs]
    _check_size(Metric("Lsum", None), int(lengths.sum(axis=1).max(initial=0)))
    matched = [union_lcs_length(texts[first], texts[second]) for first, second in pairs.tolist()]
    return np.column_stack([matched, lengths])


def precision_recall_f(counts: np.ndarray) -> np.ndarray:
    matched, sizes = counts[..., :1], counts[..., 1:]
    return matched / np.maximum(np.concatenate([sizes, sizes.mean(-1, keepdims=True)], -1), 0.5)


def combine_references(counts: np.ndarray, n_references: np.ndarray, how: str) -> np.ndarray:
    """Precision, recall and F per summary, from the counts of its consecutive pairs."""
    if how not in ("best", "pooled"):
        raise ValueError(f"Unknown way to combine references {how!r}. Use best or pooled.")
    if len(counts) == len(n_references):
        return precision_recall_f(counts)
    starts = np.cumsum(n_references) - n_references
    if how == "pooled":
        return precision_recall_f(np.add.reduceat(counts, starts))
    scores = precision_recall_f(counts)
    precision, recall, _ = scores.T
    # F by rouge-score's formula, so that rounding settles a tie on the same reference.
    f = 2 * precision * recall / np.where(recall > 0, precision + recall, 1)
    return scores[np.lexsort((-f, np.repeat(starts, n_references)))[starts]]


def _units(lengths: np.ndarray, metric: Metric) -> np.ndarray:
    if metric.kind == "N":
        return np.maximum(lengths - (metric.size or 1) + 1, 0)
    if metric.kind == "L":
        return lengths
    reach = lengths if metric.size is None else np.minimum(lengths, metric.size + 1)
    return reach * lengths - reach * (reach + 1) // 2 + (metric.kind == "SU") * lengths


def _check_size(metric: Metric, size: int) -> None:
    if metric.kind.startswith("S") and size > MOST_SKIP_BIGRAMS:
        raise ValueError(
            f"A summary and its reference have {size:,} skip-bigrams, and the limit is "
            f"{MOST_SKIP_BIGRAMS:,}. Limit the skip, as in {metric.kind}4."
        )
    if metric.kind.startswith("L") and size > MOST_LCS_TOKENS:
        raise ValueError(
            f"A summary and its reference have {size:,} words, and the limit for {metric.name} "
            f"is {MOST_LCS_TOKENS:,}."
        )


class _SharedTokens:
    """A block of pairs, reduced to the tokens whose word is in both texts: no other can match.

    Words are renumbered so that no two pairs share a number; one sort then serves all pairs.
    """

    def __init__(self, texts: Texts, pairs: np.ndarray, lengths: np.ndarray) -> None:
        self.n_pairs = len(pairs)
        sizes = lengths.T.ravel()  # every summary, then every reference
        text = np.repeat(np.arange(len(sizes)), sizes)
        shift = texts.offsets[pairs.T.ravel()] - (np.cumsum(sizes) - sizes)
        ids = texts.ids[np.arange(len(text)) + shift[text]]
        n_ids, split = int(ids.max(initial=0)) + 1, lengths[:, 0].sum()
        keys, word = np.unique(text % self.n_pairs * n_ids + ids, return_inverse=True)
        self.pair_of_word = keys // n_ids
        self.word_matches = np.minimum(
            np.bincount(word[:split], minlength=len(keys)),
            np.bincount(word[split:], minlength=len(keys)),
        )
        self.position = np.flatnonzero(self.word_matches[word])
        self.word, self.text = word[self.position], text[self.position]

    def matches(self, metric: Metric) -> np.ndarray:
        if metric.kind == "L":
            offsets = np.searchsorted(self.text, np.arange(2 * self.n_pairs + 1))
            return lcs_lengths(self.word, offsets)
        if metric.kind == "N":
            return self._ngrams(metric.size or 1)
        return self._skip_bigrams(metric.size) + (self._ngrams(1) if metric.kind == "SU" else 0)

    def _ngrams(self, n: int) -> np.ndarray:
        pair_of_gram, matched = self.pair_of_word, self.word_matches
        last, gram, n_words = np.arange(len(self.word)), self.word, len(self.pair_of_word)
        follows = (np.diff(self.position) == 1) & (np.diff(self.text) == 0)
        for _ in range(n - 1):
            goes_on = np.append(follows, False)[last]
            last = last[goes_on] + 1
            keys, gram = np.unique(gram[goes_on] * n_words + self.word[last], return_inverse=True)
            pair_of_gram = self.pair_of_word[keys % max(n_words, 1)]
            in_summary = self.text[last] < self.n_pairs
            ours = np.bincount(gram[in_summary], minlength=len(keys))
            matched = np.minimum(ours, np.bincount(gram) - ours)
        return np.bincount(pair_of_gram, matched, self.n_pairs)

    def _skip_bigrams(self, skip: int | None) -> np.ndarray:
        ends = np.searchsorted(self.text, self.text, side="right")
        if skip is not None:
            ends = np.minimum(ends, np.searchsorted(self.position, self.position + skip + 2))
        n_words, sides = max(len(self.pair_of_word), 1), []
        for first in np.split(np.arange(len(ends)), [np.searchsorted(self.text, self.n_pairs)]):
            later = ends[first] - first - 1
            second = np.arange(later.sum()) + np.repeat(ends[first] - np.cumsum(later), later)
            keys = np.repeat(self.word[first] * n_words, later) + self.word[second]
            sides.append(np.unique(keys, return_counts=True))
        (ours, our_counts), (theirs, their_counts) = sides
        both, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
        matched = np.minimum(our_counts[here], their_counts[there])
        return np.bincount(self.pair_of_word[both // n_words], matched, self.n_pairs)
