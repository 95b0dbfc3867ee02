"""Long documents: sharpening many candidate splits, and ranking them as splits of opinion."""

from typing import NamedTuple

import numpy as np
from scipy import special

from dissoi.sides import hints
from dissoi.sides.groups import Groups
from dissoi.sides.linear import MOST_EXACT_ROWS, Ridge, Weighting, as_clusters, by_length, unit_rows
from dissoi.sides.sample import Sample

_ROUNDS = 12
_VARIANCE, _WIDEST_VARIANCE = 0.12, 0.5
_MINORITY, _STARTING_AXES = 0.15, 6
_SMALLEST_SHARE = 0.05
_CONTENDING = 0.8  # of the best candidate's clarity
_REPETITION_COST = 1.5
_HEAD_START = 0.02  # for the first candidate
_BEYOND_DOUBT = 0.85  # the clarity at which the first candidate wins outright
_PLAIN, _LEAD = 0.6, 0.1  # with this merit, this far ahead, a split needs no scouts behind it
SAME_SPLIT = 0.8  # the overlap from which two splits are one to the user
_VARIANT = 0.9  # the overlap from which two candidates are pooled
_MOST_KEPT = 10


class Refined(NamedTuple):
    splits: list[np.ndarray]  # logits, the best first
    first_is_plain: bool


def refine(sample: Sample, candidates: list[np.ndarray], seed: int) -> Refined:
    """The splits that the candidates lead to.

    A split's clarity is how well the other documents predict each one's group. Subjects divide
    documents as clearly as opinions do, but by words that a document repeats, which costs merit.
    """
    if is_two_sided := candidates[0].shape[1] == 2:
        candidates = [*candidates, *_cuts_of_wording(sample)]
    rows = by_length(sample).rows(sample)
    part = np.sort(np.random.default_rng(seed).permutation(len(sample))[:MOST_EXACT_ROWS])
    ridge, groups = Ridge(rows[part], 0.03), sample.groups.of(part)
    splits = _sharpened(ridge, groups, [as_clusters(each[part], _VARIANCE) for each in candidates])

    members = np.array([np.eye(logits.shape[1])[logits.argmax(axis=1)] for logits in splits])
    clarity = np.array([_clarity(ridge, member) for member in members])
    separation = _as_if_even(clarity, members) if is_two_sided else clarity
    merit = separation - _REPETITION_COST * _repetition(sample, part, members)
    favour = np.zeros(len(merit))
    favour[0] = np.inf if clarity[0] >= _BEYOND_DOUBT else _HEAD_START
    waiting = np.lexsort((-merit - favour, separation < _CONTENDING * clarity.max())).tolist()
    rivals = [merit[at] for at in waiting if overlap(splits[waiting[0]], splits[at]) < SAME_SPLIT]
    first_is_plain = bool(merit[waiting[0]] >= max(_PLAIN, max(rivals, default=0) + _LEAD))
    ranked: list[np.ndarray] = []
    while waiting and len(ranked) < _MOST_KEPT:
        best = waiting[0]
        variants = [at for at in waiting if overlap(splits[best], splits[at]) >= _VARIANT]
        waiting = [at for at in waiting if at not in variants]
        # Each variant's groups are put in the order of the best one's.
        orders = {at: (members[best].T @ members[at]).argmax(axis=1) for at in variants}
        pooled = np.mean([splits[at][:, order] for at, order in orders.items()], axis=0)
        targets = special.softmax(_sharpened(ridge, groups, [pooled])[0], axis=1)
        slopes, intercepts = ridge.fit(targets)
        scores = rows @ slopes + intercepts
        scores[part] = ridge.held_out(targets)
        variance = np.clip(1 - clarity[best], _VARIANCE, _WIDEST_VARIANCE)
        ranked.append(as_clusters(sample.groups.levelled(scores), variance))
    return Refined(ranked, first_is_plain)


def overlap(first: np.ndarray, second: np.ndarray) -> float:
    """The share of documents that two splits place alike, whatever the groups' order."""
    n = first.shape[1]
    table = np.bincount(first.argmax(axis=1) * n + second.argmax(axis=1), minlength=n * n)
    return min(table.reshape(n, n).max(axis=axis).sum() for axis in (0, 1)) / len(first)


def _sharpened(ridge: Ridge, groups: Groups, splits: list[np.ndarray]) -> list[np.ndarray]:
    """Give each document, again and again, the side that all the others predict for it."""
    for _ in range(_ROUNDS):
        targets = np.hstack([special.softmax(logits, axis=1) for logits in splits])
        scores = groups.levelled(ridge.held_out(targets))
        splits = [as_clusters(each, _VARIANCE) for each in np.hsplit(scores, len(splits))]
    return splits


def _cuts_of_wording(sample: Sample) -> list[np.ndarray]:
    """Each main axis cut in the middle and, since scouts favour even splits, near either end."""
    axes = hints.wording(sample, Weighting(1, 0, 1, repeats=2), _STARTING_AXES).axes
    ends = np.column_stack([axes, -axes])
    cuts = np.column_stack([ends > np.quantile(ends, 1 - _MINORITY, axis=0), axes > 0])
    return list(np.eye(2)[cuts.T.astype(int)])


def _clarity(ridge: Ridge, member: np.ndarray) -> float:
    if member.mean(axis=0).min() < _SMALLEST_SHARE:
        return -np.inf
    return float(1 - ((ridge.held_out(member) - member) ** 2).mean() / member.var(axis=0).mean())


def _as_if_even(clarity: np.ndarray, members: np.ndarray) -> np.ndarray:
    """The clarity of two equal groups that lie as far apart: a small one explains less variance."""
    evenness = 4 * members[..., 0].var(axis=1)
    explained = clarity.clip(1e-9)
    return np.where(clarity > 0, explained / (explained + evenness * (1 - explained)), clarity)


def _repetition(sample: Sample, part: np.ndarray, members: np.ndarray) -> np.ndarray:
    """Per split, how much more documents repeat the words that tell its groups apart."""
    vocabulary = sample.vocabulary
    words = np.flatnonzero(vocabulary.is_plain & vocabulary.is_basic)
    repeats = np.log(sample.repeats[words])
    rows = unit_rows(sample.counts[part], np.ones(len(vocabulary.names)))[:, words]
    spread = (rows * rows).sum(axis=0) - len(part) * rows.mean(axis=0) ** 2 + 1e-12
    found = np.zeros(len(members))
    for at, centred in enumerate(members - members.mean(axis=1, keepdims=True)):
        # Chi-squared, less what chance would give.
        excess = ((rows.T @ centred) ** 2).sum(axis=1) / spread - centred.var(axis=0).sum()
        if excess.sum() > 0:
            found[at] = ((repeats - repeats.mean()) * excess).sum() / excess.sum()
    return found.clip(0)
