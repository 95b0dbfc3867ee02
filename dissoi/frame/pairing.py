"""Quotes from two sides on one subject: Comparative LexRank proposes, and the judge decides."""

from typing import NamedTuple

import numpy as np

from dissoi.frame.matching import AROUND
from dissoi.frame.quoting import Quoter
from dissoi.frame.space import dense, unit
from dissoi.models.judge import Judge
from dissoi.results.findings import Pair

_PROPOSALS = 120
_OPPOSED, _AGREED = 0.95, 0.5
_SAME_SUBJECT = 0.6
_USES = 3


class Pairs(NamedTuple):
    opposed: list[Pair]
    common_ground: list[Pair]
    same_subject: list[Pair]


def find_pairs(quoter: Quoter, n: int) -> Pairs:
    """Up to n of each kind. No row is quoted twice, and no list returns to a subject."""
    reading = quoter.reading
    ends, scores = _proposals(quoter)
    opposed = agreed = np.zeros(len(ends))
    if judge := reading.models.judge:
        opposed, agreed = _verdicts(judge, np.array(reading.texts, dtype=object)[ends])
    vectors = reading.sentence_vectors
    subjects = unit(dense(vectors[ends[:, 0]] + vectors[ends[:, 1]]))
    quoted: set[int] = set()

    def best(strength: np.ndarray) -> list[Pair]:
        pairs, strength = list[Pair](), strength.copy()
        while len(pairs) < n and strength.any():
            at = strength.argmax()
            if quoted.isdisjoint(documents := reading.documents[ends[at]].tolist()):
                quoted.update(documents)
                one, other = map(quoter.quote, reading.sentences[ends[at]].tolist())
                pairs.append(Pair((one, other), float(f"{strength[at]:.4g}"), None))
                strength[subjects @ subjects[at] > _SAME_SUBJECT] = 0
            strength[at] = 0
        return pairs

    return Pairs(
        best(opposed * (opposed > _OPPOSED)),
        best(agreed * (agreed > _AGREED)),
        best(scores * (opposed <= _OPPOSED) * (agreed <= _AGREED)),
    )


def _proposals(quoter: Quoter) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of sentences, the lower side first, and their scores by the paper's equation 3."""
    reading = quoter.reading
    fit = np.flatnonzero(quoter.may_quote & reading.is_voice & (reading.standing > 0))
    if len(np.unique(quoter.sides[fit])) < 2:
        return np.zeros((0, 2), dtype=int), np.zeros(0)
    nodes, walk = quoter.walk(fit)
    vectors, sides = reading.sentence_vectors[nodes], quoter.sides[nodes]
    cosines = dense(vectors @ vectors.T) * (sides[:, None] < sides)
    # Each sentence proposes only its closest partners, so that one subject cannot fill the list.
    both = cosines + cosines.T
    least = np.sort(both, axis=1)[:, -min(_USES, len(nodes))].clip(AROUND)
    one, other = np.nonzero(cosines >= np.maximum.outer(least, least))
    standing = reading.standing[nodes]
    scores = walk.pair_scores(one, other) * standing[one] * standing[other]
    best = np.argsort(-scores, kind="stable")[:_PROPOSALS]
    return np.column_stack([nodes[one[best]], nodes[other[best]]]), scores[best]


def _verdicts(judge: Judge, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How surely each pair opposes, in both directions, and how surely one entails the other."""
    opposed, agreed = judge.verdicts(texts[:, 0].tolist(), texts[:, 1].tolist())
    hopeful = (opposed > _OPPOSED) | (agreed > _AGREED)
    back = judge.verdicts(texts[hopeful, 1].tolist(), texts[hopeful, 0].tolist())
    opposed[hopeful] = np.minimum(opposed[hopeful], back.contradiction)
    agreed[hopeful] = np.minimum(agreed[hopeful], 1 - 10 * back.contradiction)
    return opposed, agreed
