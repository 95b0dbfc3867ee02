"""Whether a discovered split can be trusted, and how to describe it without naming a stance."""

from typing import NamedTuple

import numpy as np
from scipy import special

from dissoi.errors import InputError
from dissoi.results.sides import Discovery, Split
from dissoi.sides.counting import clipped
from dissoi.sides.linear import Weighting, unit_rows
from dissoi.sides.sample import Sample
from features.matrices import sum_rows
from features.names import respelled
from tam.consensus import found_by

_STABLE_AGREEMENT, _CONVINCING_AGREEMENT = 0.4, 0.8
_FEWEST_RESTARTS, _FEWEST_ANSWERS_PER_SIDE = 4, 10
_COHERENT = 4  # standard errors; a split fitted to noise reaches about 2.5
_WORDS_SHOWN, _WORDS_IN_A_NAME = 8, 3


class Discovered(NamedTuple):
    names: list[str]
    logits: np.ndarray  # [document, side] of the sample
    record: Discovery
    split_of_restart: np.ndarray  # from 1; 0 for none


def judge(
    sample: Sample,
    restarts: np.ndarray,
    splits: list[np.ndarray],
    agreement: float,
    wanted: int,
    *,
    first_is_plain: bool = False,
) -> Discovered:
    """`restarts` is P(viewpoint | document) per restart; `splits` are logits, the best first."""
    if wanted > len(splits):
        found = "only one split" if len(splits) == 1 else f"only {len(splits)} splits"
        raise InputError(f"--split {wanted} does not exist: the restarts found {found}.")
    numbers = found_by(restarts, [special.softmax(logits, axis=1) for logits in splits]) + 1
    described = []
    for number, logits in enumerate(splits, 1):
        members = np.eye(logits.shape[1])[logits.argmax(axis=1)] * sample.has_evidence[:, None]
        sizes = sample.people @ members
        shares = (sizes / sizes.sum()).round(4).tolist()
        words = [_distinguishing_words(sample, member) for member in members.T]
        described.append(Split(number, int((numbers == number).sum()), shares, words))
    chosen, logits = described[wanted - 1], splits[wanted - 1]
    doubt = _doubt(sample, chosen, logits, agreement, len(restarts))
    ground = "Independent attempts find this split again."
    # Restarts favour even splits, so a small side has to show itself in the wording.
    if doubt and first_is_plain and wanted == 1 and _speaks_for_itself(sample, logits):
        doubt = None
        ground = "Few attempts found this split, but its groups write very differently."
    verdict = doubt or (
        f"{ground} It may still follow subject or style and not opinion, so check each group's "
        "words."
    )
    if len(splits) > 1:
        verdict += f" This is split {wanted} of {len(splits)}; --split picks another."
    names = [
        f"Group {_letters(at)}" + (f" ({', '.join(words[:_WORDS_IN_A_NAME])})" if words else "")
        for at, words in enumerate(chosen.words)
    ]
    record = Discovery(round(agreement, 4), doubt is None, verdict, wanted, described)
    return Discovered(names, logits, record, numbers)


def _doubt(
    sample: Sample, split: Split, logits: np.ndarray, agreement: float, n_restarts: int
) -> str | None:
    if sample.has_evidence.sum() < _FEWEST_ANSWERS_PER_SIDE * len(split.shares):
        return "There are too few answers to tell a split from chance."
    if n_restarts < _FEWEST_RESTARTS:
        return f"It takes {_FEWEST_RESTARTS} restarts to tell whether a split is stable."
    if min(split.shares) == 0:
        return f"The answers do not fall into {len(split.shares)} groups."
    # Restarts that have nothing in common still agree at 1 / n.
    if (n_restarts * agreement - 1) / (n_restarts - 1) < _STABLE_AGREEMENT:
        return "Independent attempts divide the answers in different ways."
    if split.restarts < n_restarts / (8 if split.number == 1 else 4):
        return f"Few independent attempts found this split: {split.restarts} of {n_restarts}."
    if agreement < _CONVINCING_AGREEMENT and _coherence(sample, logits) < _COHERENT:
        return "The sentences of one answer do not point to the same group."
    return None


def _speaks_for_itself(sample: Sample, logits: np.ndarray) -> bool:
    sizes = np.bincount(logits.argmax(axis=1), minlength=logits.shape[1])
    return (
        sizes.min() >= _FEWEST_ANSWERS_PER_SIDE and _COHERENT <= _coherence(sample, logits) < np.inf
    )


def _coherence(sample: Sample, logits: np.ndarray) -> float:
    """By how many standard errors an answer's odd and even sentences lean the same way.

    Each half is judged by the other answers. Infinite where most answers have one sentence.
    """
    halves = 2 * sample.owner + np.arange(len(sample.owner)) % 2
    weights = Weighting(1, 0, 1).of(sample)
    parts = unit_rows(sum_rows(sample.by_sentence, halves, 2 * len(sample)), weights)
    has_both = (parts.sum(axis=1) > 0).reshape(-1, 2).all(axis=1)
    if has_both.mean() < 0.5:
        return np.inf
    rows, sides = unit_rows(sample.counts, weights), special.softmax(logits, axis=1)
    sides -= sides.mean(axis=0)
    leanings = []
    for half in (parts[::2], parts[1::2]):
        leaning = (half @ (rows.T @ sides) - (half * rows).sum(axis=1)[:, None] * sides)[has_both]
        leanings.append(leaning - leaning.mean(axis=0))
    products = (leanings[0] * leanings[1]).sum(axis=1)
    return float(products.sum() / np.sqrt((products**2).sum() + 1e-24))


def _distinguishing_words(sample: Sample, member: np.ndarray) -> list[str]:
    """Those whose use goes most with the group, with no word shown twice."""
    excess = clipped(sample.counts).T @ (member - member.mean())
    rate = sample.spread / (len(sample) + 1)
    scores = excess / np.sqrt(rate * (1 - rate)) * sample.vocabulary.is_plain
    shown: list[str] = []
    used: set[str] = set()
    for column in np.argsort(-scores, kind="stable")[: 10 * _WORDS_SHOWN]:
        label = sample.vocabulary.labels[column]
        is_initial = len(label) == 1 and label.isascii()
        if scores[column] > 1e-9 and not is_initial and used.isdisjoint(label.split()):
            shown.append(respelled(label, sample.capitals))
            used.update(label.split())
    return shown[:_WORDS_SHOWN]


def _letters(position: int) -> str:
    return (_letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)
