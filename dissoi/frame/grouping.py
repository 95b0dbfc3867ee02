"""Lines that say the same thing, joined into one point."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from dissoi.frame.denials import denials
from dissoi.frame.matching import NO_LINE, Placing
from dissoi.frame.reading import Reading
from dissoi.frame.space import dense, unit
from dissoi.frame.veto import doubts
from features.matrices import indicator

# Cosines between the clauses of two groups, each taken together. The lower one serves on words
# alone, where cosines run lower, and to get down to a number of points that was asked for.
_SAME, _AKIN = 0.35, 0.25
_NEIGHBOURS = 3


def group_lines(
    reading: Reading, examples: list[str], placing: Placing, n: int | None
) -> list[list[int]]:
    """The closest two groups join first, unless an example of one contradicts the other's."""
    voices = np.where(reading.is_voice[reading.clauses.sentence], placing.line, -1)
    sums = dense(indicator(voices, len(examples)).T @ reading.vectors)
    lines = np.unique(placing.line[placing.line != NO_LINE]).tolist()
    groups, apart = _paraphrases(reading, examples, lines), np.eye(len(examples), dtype=bool)
    while len(groups) > (n or 1):
        inside = np.array([np.isin(np.arange(len(examples)), group) for group in groups])
        centres = unit(inside @ sums)
        cosines = np.triu(centres @ centres.T * ~(inside @ apart @ inside.T))
        if cosines.max() < (_SAME if reading.models.encoder and not n else _AKIN):
            break
        one, other = divmod(int(cosines.argmax()), len(groups))
        pairs = [(examples[i], examples[j]) for i in groups[one] for j in groups[other]]
        if _disagree(reading, pairs, placing.limit):
            apart[groups[one][0], groups[other][0]] = apart[groups[other][0], groups[one][0]] = True
        else:
            groups[one] += groups.pop(other)
    return groups


def _paraphrases(reading: Reading, examples: list[str], lines: list[int]) -> list[list[int]]:
    """Examples that entail each other are one point, however their clauses lie."""
    judge, encoder = reading.judge, reading.models.encoder
    if judge is None or encoder is None or len(lines) < 2:
        return [[line] for line in lines]
    texts = np.array(examples, dtype=object)[lines]
    vectors = encoder.encode(texts.tolist())
    closest = np.argsort(-(vectors @ vectors.T), axis=1, kind="stable")[:, 1 : 1 + _NEIGHBOURS]
    one, other = np.indices(closest.shape)[0].ravel(), closest.ravel()
    for _ in range(2):
        entails = judge.verdicts(texts[one].tolist(), texts[other].tolist()).entailment > 0.5
        one, other = other[entails], one[entails]
    links = sparse.coo_array((np.ones(len(one)), (one, other)), shape=(len(lines), len(lines)))
    n_groups, group = connected_components(links, directed=False)
    return [np.array(lines)[group == at].tolist() for at in range(n_groups)]


def _disagree(reading: Reading, pairs: list[tuple[str, str]], limit: float) -> bool:
    """Read in both directions, since a wrong join reverses many people at once."""
    ones, others = map(list, zip(*pairs, strict=True))
    if (judge := reading.judge) is None:
        return bool(denials(ones, others, reading.corpus.language).any())
    each_way = doubts(judge, ones + others, others + ones).reshape(2, -1).mean(axis=1)
    return bool(each_way.mean() > max(limit - 1, 0) or each_way.max() > max(limit, 1))
