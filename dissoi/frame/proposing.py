"""A first frame, from the answers alone. It is blind to their sides, so shares can be compared."""

from itertools import chain, compress, product

import numpy as np

from dissoi.frame import constants
from dissoi.frame.doubting import doubts_both_ways, paraphrases
from dissoi.frame.labels import name_points
from dissoi.frame.matching import NO_LINE, centres_of, closest, place
from dissoi.frame.reading import Reading
from dissoi.frame.subjects import by_typicality, campaign_examples, subject_examples
from dissoi.frame.veto import Veto
from dissoi.results.coding import Frame


def propose(reading: Reading, n: int | None) -> Frame:
    """Up to n points, each with one example or a few."""
    most = n or constants.SUBJECTS[1]
    # Some subjects will turn out to be one, so there must be some to spare.
    examples = sorted(subject_examples(reading, n and 2 * n) | campaign_examples(reading, most))
    veto = Veto(reading, examples)
    line = closest(reading, reading.vectors @ centres_of(examples, reading).T)
    opposites = _opposites(reading, examples, np.where(veto.refuses(line), line, NO_LINE))
    groups = _grouped(reading, sorted({*examples, *opposites}), veto.limit)
    points, members = _largest(reading, groups, most)
    leading = [max(own, key=lambda example: len(members[example])) for own in points]
    clauses = [np.concatenate([members[example] for example in own]) for own in points]
    return Frame(name_points(reading, leading, clauses), points)


def _opposites(reading: Reading, examples: list[str], refused: np.ndarray) -> list[str]:
    """For each line that several people contradict, the most typical of them to do so plainly."""
    is_voice = reading.is_voice[reading.clauses.sentence]
    tried = [
        (reading.texts[sentence], example)
        for at, example in enumerate(examples)
        if _people(reading, own := np.flatnonzero(is_voice & (refused == at))) > 1
        for sentence in by_typicality(reading, own)[: constants.SHORTLIST]
    ]
    is_plain = doubts_both_ways(reading, tried).min(axis=0) > constants.SURE
    best_last = reversed(list(compress(tried, is_plain)))
    return list({example: text for text, example in best_last}.values())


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
        if doubts_both_ways(reading, pairs).mean(axis=0).max() <= limit / 2:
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
