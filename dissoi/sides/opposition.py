"""Whether groups contradict each other, and the two statements that show it most briefly."""

import numpy as np
from sklearn.preprocessing import normalize

from dissoi.models.choosing import Models
from dissoi.sides.claim import read_against
from dissoi.sides.sample import Sample

_PAIRS, _FEWEST_CONTRADICTIONS = 30, 6
_SENTENCES_PER_GROUP, _SHORTEST, _LONGEST = 300, 4, 50
_UNSURE_SHARE = 0.2


def find_crux(sample: Sample, logits: np.ndarray, models: Models) -> tuple[str, str] | None:
    """Two groups' contradicting sentences, or None if few of their closest pairs contradict."""
    lengths, groups = sample.tokens.lengths, logits.argmax(axis=1)[sample.owner]
    is_sure = np.ptp(logits, axis=1) > np.quantile(np.ptp(logits, axis=1), _UNSURE_SHARE)
    usable = np.flatnonzero((lengths >= _SHORTEST) & (lengths <= _LONGEST) & is_sure[sample.owner])
    order = np.random.default_rng(0).permutation(usable)
    by_group = [
        order[groups[order] == at][:_SENTENCES_PER_GROUP] for at in np.unique(groups[order])
    ]
    if models.judge is None or len(by_group) < 2:
        return None
    chosen = np.concatenate(by_group)
    texts, words = sample.sentence_texts(chosen), sample.by_sentence[chosen]
    if models.encoder:
        vectors = models.encoder.encode(texts)
    else:
        vectors = normalize(words[:, np.flatnonzero(sample.vocabulary.is_plain)].toarray())
    closeness = np.where(groups[chosen, None] < groups[chosen], vectors @ vectors.T, -np.inf)
    pairs: dict[tuple[str, str], float] = {}
    while len(pairs) < _PAIRS and closeness.max() > -np.inf:
        both = list(np.unravel_index(closeness.argmax(), closeness.shape))
        closeness[both] = closeness[:, both] = -np.inf
        pairs[texts[both[0]], texts[both[1]]] = 1.0
    # The judge often calls unrelated remarks contradictory, but seldom in both directions.
    for first in (0, 1):
        found = models.judge.verdicts(*([pair[at] for pair in pairs] for at in (first, 1 - first)))
        chances = np.minimum(list(pairs.values()), found.contradiction)
        pairs = {pair: chance for pair, chance in zip(pairs, chances, strict=True) if chance > 0.5}
    if len(pairs) < _FEWEST_CONTRADICTIONS:
        return None
    return min(pairs, key=lambda pair: len("".join(pair)) / pairs[pair] ** 2)


def stances_on(
    crux: tuple[str, str] | None, sample: Sample, models: Models, seed: int
) -> np.ndarray | None:
    """None where one pair of sentences cannot speak for all: in articles, or several debates."""
    if not (crux and models.judge and sample.is_brief) or sample.groups.hold_all_sides:
        return None
    stances, is_understood = read_against(sample, crux, models.judge, seed)
    return stances if is_understood else None
