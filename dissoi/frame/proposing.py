"""A first frame, from the answers alone. It is blind to their sides, so shares can be compared."""

from itertools import compress

import numpy as np

from dissoi.frame.candidates import Candidates
from dissoi.frame.grouping import group_lines
from dissoi.frame.labels import name_points
from dissoi.frame.matching import Placing, centres_of, place
from dissoi.frame.reading import Reading
from dissoi.results.coding import Frame

_MOST_BY_DEFAULT = 20
_LINES = 28


def propose(reading: Reading, n: int | None) -> Frame:
    """Up to n points, each with one example or a few."""
    # More lines than this would share a small table out one or two people each.
    enough = min(_LINES, round(2 * len(np.unique(reading.documents)) ** 0.5))
    candidates, n_lines = Candidates(reading), max(enough, 2 * (n or 0))
    examples = sorted(
        candidates.first_lines(n_lines)
        | candidates.campaign_lines(n_lines // 3)
        | candidates.chorus_lines()
    )
    placing = place(reading, examples, centres_of(examples, reading))
    if opposing := candidates.opposing_lines(placing, n_lines // 3):
        examples = sorted({*examples, *opposing})
        placing = place(reading, examples, centres_of(examples, reading))

    groups = group_lines(reading, examples, placing, n)
    groups.sort(key=lambda lines: -_people(reading, placing, lines))
    return _named(
        reading, [[examples[at] for at in own] for own in groups[: n or _MOST_BY_DEFAULT]]
    )


def _named(reading: Reading, points: list[list[str]]) -> Frame:
    """Counted once more without the lines that were dropped, until no point has one person."""
    examples = sorted(example for own in points for example in own)
    placing = place(reading, examples, centres_of(examples, reading))
    groups = [[examples.index(example) for example in own] for own in points]
    kept = [_people(reading, placing, lines) > 1 for lines in groups]
    if not all(kept):
        return _named(reading, list(compress(points, kept)))
    leading = [max(lines, key=lambda at: _people(reading, placing, [at])) for lines in groups]
    members = [np.flatnonzero(np.isin(placing.line, lines)) for lines in groups]
    labels = name_points(reading, [examples[line] for line in leading], members)
    return Frame(labels, list(map(sorted, points)))


def _people(reading: Reading, placing: Placing, lines: list[int]) -> int:
    sentences = reading.clauses.sentence[np.isin(placing.line, lines)]
    return reading.people[np.unique(reading.documents[sentences])].sum()
