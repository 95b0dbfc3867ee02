"""Quotes from two sides on one subject: Comparative LexRank proposes, and the judge decides."""

from typing import NamedTuple

import numpy as np

from dissoi.frame import constants
from dissoi.frame.denials import is_negated
from dissoi.frame.doubting import on_one_subject
from dissoi.frame.quoting import Quoter
from dissoi.frame.reading import Reading
from dissoi.results.findings import Pair
from features.matrices import unit


class Pairs(NamedTuple):
    opposed: list[Pair]
    common_ground: list[Pair]
    same_subject: list[Pair]


def find_pairs(quoter: Quoter, n: int) -> Pairs:
    """Up to n of each kind. No row is quoted twice, and no list returns to a subject."""
    reading = quoter.reading
    ends, scores = _proposals(quoter)
    opposed, agreed = _verdicts(reading, np.array(reading.texts, dtype=object)[ends])
    vectors = reading.sentence_vectors
    subjects = unit(vectors[ends].sum(axis=1))
    quoted: set[int] = set()

    def best(strength: np.ndarray) -> list[Pair]:
        pairs, strength = list[Pair](), strength.copy()
        while len(pairs) < n and strength.any():
            at = strength.argmax()
            if quoted.isdisjoint(documents := reading.documents[ends[at]].tolist()):
                quoted.update(documents)
                one, other = map(quoter.quote, reading.sentences[ends[at]].tolist())
                pairs.append(Pair((one, other), float(f"{strength[at]:.4g}"), None))
                strength[subjects @ subjects[at] > constants.SAME_POINT] = 0
            strength[at] = 0
        return pairs

    return Pairs(best(opposed), best(agreed), best(scores * (opposed + agreed == 0)))


def _proposals(quoter: Quoter) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of sentences, the lower side first, and their scores by the paper's equation 3."""
    reading = quoter.reading
    fit = np.flatnonzero(quoter.may_quote & reading.is_voice & (reading.standing > 0))
    if len(np.unique(quoter.sides[fit])) < 2:
        return np.zeros((0, 2), dtype=int), np.zeros(0)
    nodes, walk = quoter.walk(fit)
    vectors, sides = reading.sentence_vectors[nodes], quoter.sides[nodes]
    cosines = vectors @ vectors.T * (sides[:, None] < sides)
    # Each sentence proposes only its closest partners, so that one subject cannot fill the list.
    both = cosines + cosines.T
    least = np.sort(both, axis=1)[:, -min(constants.SHORTLIST, len(nodes))].clip(reading.near)
    one, other = np.nonzero(cosines >= np.maximum.outer(least, least))
    standing = reading.standing[nodes]
    scores = walk.pair_scores(one, other) * standing[one] * standing[other]
    # Close sentences mostly agree, so every other place goes to two that differ in a negation.
    order, negated = np.argsort(-scores, kind="stable"), is_negated(reading.tokens)[nodes]
    differs = (negated[one] != negated[other])[order]
    turn = np.where(differs, np.cumsum(differs), np.cumsum(~differs))
    best = order[np.argsort(turn, kind="stable")[: constants.MOST_PROPOSALS]]
    return np.column_stack([nodes[one[best]], nodes[other[best]]]), scores[best]


def _verdicts(reading: Reading, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The chance that each pair opposes in both directions, and that it agrees; 0 if unsure."""
    opposed, agreed = np.zeros((2, len(texts)))
    if judge := reading.models.judge:
        asked = on_one_subject(reading, *texts.T.tolist())
        forth = judge.verdicts(*texts[asked].T.tolist())
        opposed[asked] = forth.contradiction * (forth.doubt > constants.SURE)
        agreed[asked] = forth.entailment
        asked = np.maximum(opposed, agreed) > 0.5
        back = judge.verdicts(*texts[asked, ::-1].T.tolist())
        opposed[asked] = np.minimum(opposed[asked], back.contradiction)
        opposed[asked] *= back.doubt > constants.SURE
        agreed[asked] *= back.doubt <= 0
    return opposed * (opposed > 0.5), agreed * (agreed > 0.5)
