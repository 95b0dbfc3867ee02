"""Summaries against people's judgements of content: Pyramid units and chosen sentences."""

from collections.abc import Hashable, Iterable, Mapping
from statistics import fmean
from typing import Any

from dissoi.errors import InputError, blamed_on_input
from dissoi.research.scoring.scores import Scores
from dissoi.signature import sign
from evaluation.coverage import pyramid_score, sentence_overlap, unit_weights


def score_pyramid(
    summaries: Mapping[Any, Iterable[Hashable]],
    pyramid: Mapping[Any, float] | Iterable[Iterable[Hashable]],
) -> Scores:
    """The mean Pyramid score; `rows` has each summary's, and the units it missed, weightiest first.

    `summaries` maps a name to the content units found in that summary. `pyramid` maps each unit to
    its weight, or lists the units of each model summary.
    """
    if not isinstance(summaries, Mapping) or not summaries:
        raise InputError("Give the summaries as a mapping from a name to its content units.")
    weights = pyramid if isinstance(pyramid, Mapping) else unit_weights(map(_items, pyramid))
    found = list(map(_items, summaries.values()))
    with blamed_on_input():
        scores, missed = zip(*(pyramid_score(units, weights) for units in found), strict=True)
    outside = sorted(map(str, set().union(*found) - set(weights)))
    return Scores(
        {"pyramid": fmean(scores)},
        sign("pyramid", form="original", units=len(weights)),
        {"summary": list(summaries), "pyramid": list(scores), "missed": list(missed)},
        [f"Not in the pyramid, and so of no weight: {', '.join(outside)}."] if outside else [],
    )


def score_sentences(chosen: Iterable[Hashable], wanted: Iterable[Hashable]) -> Scores:
    """Precision, recall and F of an extract. Sentences are given by number or by text."""
    ours, theirs = _items(chosen), _items(wanted)
    if not theirs:
        raise InputError("The reference extract has no sentences.")
    scores = zip(("precision", "recall", "f"), sentence_overlap(ours, theirs), strict=True)
    return Scores(dict(scores), sign("sentences", match="exact"))


def _items(given: Iterable[Hashable]) -> list[Hashable]:
    if isinstance(given, str):
        raise InputError(f"Give a list of units or sentences, not the one text {given[:40]!r}.")
    return list(given)
