"""Scores from judgements of content: key points, Pyramid units and chosen sentences."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any, NamedTuple


class Pyramid(NamedTuple):
    score: float
    missed: list[Any]  # the units left out, weightiest first


def key_point_coverage(
    chosen: Iterable[Hashable], matches: Iterable[tuple[Hashable, Hashable]]
) -> float:
    """The share of one side's (argument, key point) matches whose point a chosen argument makes."""
    quoted, distinct = set(chosen), set(matches)
    if not distinct:
        raise ValueError("Key-point coverage needs at least one argument that makes a key point.")
    made = {point for argument, point in distinct if argument in quoted}
    return sum(point in made for _, point in distinct) / len(distinct)


def unit_weights(models: Iterable[Iterable[Hashable]]) -> dict[Hashable, int]:
    """A content unit weighs as much as the number of model summaries that express it."""
    return dict(Counter(unit for model in models for unit in dict.fromkeys(model)))


def pyramid_score(found: Iterable[Hashable], weights: Mapping[Any, float]) -> Pyramid:
    """Observed weight over the most that as many units can weigh. Units outside weigh nothing."""
    if not any(weights.values()) or not all(0 <= w < float("inf") for w in weights.values()):
        raise ValueError("A pyramid needs units with finite weights, none negative, not all zero.")
    units = set(found)
    ranked = sorted(weights, key=lambda unit: -weights[unit])
    observed = sum(weights[unit] for unit in ranked if unit in units)
    ideal = sum(weights[unit] for unit in ranked[: len(units)])
    return Pyramid(observed / ideal if units else 0.0, [u for u in ranked if u not in units])


def sentence_overlap(
    chosen: Collection[Hashable], wanted: Collection[Hashable]
) -> tuple[float, float, float]:
    """Precision, recall and F of the sentences that a system chose against a person's choice."""
    ours, theirs = set(chosen), set(wanted)
    both = len(ours & theirs)
    if not both:
        return 0.0, 0.0, 0.0
    return both / len(ours), both / len(theirs), 2 * both / (len(ours) + len(theirs))
