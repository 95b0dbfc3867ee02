"""A first frame, from the answers alone. It is blind to their sides, so shares can be compared."""

from itertools import chain, compress, product

import numpy as np

from dissoi.frame import constants
from dissoi.frame.doubting import doubts_both_ways, paraphrases
from dissoi.frame.labels import name_points
from dissoi.frame.matching import centres_of, closest, place
from dissoi.frame.reading import Reading
from dissoi.frame.subjects import by_typicality, letters, subjects
from dissoi.frame.veto import Veto
from dissoi.results.coding import Frame


def propose(reading: Reading, n: int | None) -> Frame:
    """Up to n points, each with one example or a few."""
    most = n or constants.SUBJECTS[1]
    # Some subjects will turn out to be one, so there must be some to spare.
    first = subjects(reading, np.ones(len(reading.vectors), dtype=bool), n and 2 * n)
    typical = (by_typicality(reading, own)[0] for own in first + letters(reading, most))
    examples = sorted({reading.texts[sentence] for sentence in typical})
    veto = Veto(reading, examples)
    opposites = _of_the_refused(reading, examples, veto)
    groups = _grouped(reading, sorted({*examples, *opposites}), veto.limit)
    points, members = _largest(reading, groups, most)
    leading = [max(own, key=lambda example: len(members[example])) for own in points]
    clauses = [np.concatenate([members[example] for example in own]) for own in points]
    return Frame(name_points(reading, leading, clauses), points)


def _of_the_refused(reading: Reading, examples: list[str], veto: Veto) -> list[str]:
    """Examples for those whose closest line refuses them. A plain contradiction is the clearest."""
    line = closest(reading, reading.vectors @ centres_of(examples, reading).T)
    found = subjects(reading, veto.refuses(line), len(examples) // 2 + 1)
    ranked = (by_typicality(reading, own) for own in found)
    return [reading.texts[own[veto.is_plain[own].argmax()]] for own in ranked]


def _grouped(reading: Reading, examples: list[str], limit: float) -> list[list[str]]:
    """Lines are one point if their centres lie close or they are paraphrases, and all agree.

    What most people say is lost with the meaning that all share, so its wordings can lie far apart.
    """
    centres, group = centres_of(examples, reading), np.arange(len(examples))
    cosines = np.maximum(centres @ centres.T, paraphrases(reading, examples))
    close = np.argwhere(np.triu(cosines >= constants.SAME_POINT, 1))
    for one, other in close[np.argsort(-cosines[tuple(close.T)], kind="stable")]:
        ones, others = group == group[one], group == group[other]
        between = cosines[ones][:, others]
        if ones[other] or (between.mean() < constants.SAME_POINT and between.max() < 1):
            continue
        pairs = list(product(compress(examples, ones), compress(examples, others)))
        # A wrong join reverses many people at once, so it bears less doubt than a match.
        doubt = doubts_both_ways(reading, pairs).mean(axis=0).max()
        if doubt <= max(limit - constants.SURE / 2, 0):
            group[others] = group[one]
    return [list(compress(examples, group == number)) for number in np.unique(group)]


def _largest(
    reading: Reading, points: list[list[str]], n: int
) -> tuple[list[list[str]], dict[str, np.ndarray]]:
    """Up to n points of two people or more, and the clauses of each of their examples."""
    examples = sorted(chain(*points))
    line = place(reading, examples, centres_of(examples, reading)).line
    members = {example: np.flatnonzero(line == at) for at, example in enumerate(examples)}
    sizes = np.array(
        [_people(reading, np.concatenate([members[e] for e in own])) for own in points]
    )
    kept = [points[at] for at in np.argsort(-sizes, kind="stable")[:n] if sizes[at] > 1]
    return (points, members) if len(kept) == len(points) else _largest(reading, kept, n)


def _people(reading: Reading, clauses: np.ndarray) -> int:
    return reading.people[np.unique(reading.documents[reading.clauses.sentence[clauses]])].sum()
