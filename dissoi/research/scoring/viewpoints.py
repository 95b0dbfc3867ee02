"""Contrastive summaries against each side's key points."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from statistics import fmean
from typing import Any

import numpy as np

from dissoi.answers.corpus import language_of
from dissoi.errors import InputError, blamed_on_input
from dissoi.research.scoring.scores import Scores
from dissoi.signature import sign
from evaluation.coverage import key_point_coverage
from evaluation.prominence import Points, pair_score, side_scores
from features.tokens import tokenize


def score_viewpoints(
    quotes: Mapping[Any, Sequence[str]],
    key_points: Mapping[Any, Mapping[str, float]],
    *,
    pairs: Sequence[Sequence[str]] = (),
    contrasts: Sequence[Sequence[str]] = (),
    language: str | None = None,
) -> Scores:
    """The paper's S_rep and S_opp of `quotes`, and S_p of `pairs`, on unigrams and on bigrams.

    `quotes` maps each side to its texts, and `key_points` each side to {text: prominence}.
    `contrasts` are the pairs of key points, by text, that answer each other. Without `quotes`
    only S_p is given, and without `contrasts` only the other two.
    """
    if not quotes and not contrasts:
        raise InputError("There is nothing to score. Give quotes, or pairs and contrasts.")
    if quotes and set(quotes) != set(key_points):
        raise InputError(
            f"The quotes' sides are {list(quotes)}, but the key points' are {list(key_points)}."
        )
    if any(isinstance(texts, str) for texts in chain(quotes.values(), pairs, contrasts)):
        raise InputError("Give each side's quotes, and each pair, as a list of texts.")
    reasons = list(chain.from_iterable(key_points.values()))
    sides = np.repeat(np.arange(len(key_points)), [len(side) for side in key_points.values()])
    with blamed_on_input():
        weights = np.array([w for side in key_points.values() for w in side.values()], float)
    for side, total in zip(key_points, np.bincount(sides, weights, len(key_points)), strict=True):
        if total == 0:
            raise InputError(f"No key point of the side {side!r} has any prominence.")
    positions = [_positions(pair, reasons, sides) for pair in contrasts]
    texts = list(dict.fromkeys(chain(reasons, *quotes.values(), *pairs)))
    chosen = language_of(reasons, language)
    tokens, scores = tokenize(texts, chosen), {}
    with blamed_on_input():
        for n in (1, 2):
            stems = dict(zip(texts, tokens.to_lists(stem=True, stop_words=n > 1), strict=True))
            points = Points([stems[reason] for reason in reasons], sides, weights)
            if quotes:
                summaries = [[stems[quote] for quote in quotes[side]] for side in key_points]
                scores[f"s_rep_{n}"], scores[f"s_opp_{n}"] = side_scores(summaries, points, n)
            if contrasts:
                offered = [[stems[quote] for quote in pair] for pair in pairs]
                scores[f"s_p_{n}"] = pair_score(offered, points, positions, n)
    return Scores(scores, sign("viewpoints", language=chosen.code, stem=True, stop_words="bigrams"))


def score_coverage(
    chosen: Mapping[Any, Iterable[Hashable]],
    matches: Mapping[Any, Iterable[tuple[Hashable, Hashable]]],
) -> Scores:
    """Key-point coverage, as the mean over sides.

    `chosen` maps each side to the ids of its quoted rows, and `matches` each side to its
    (row id, key point) matches.
    """
    if not matches or set(chosen) != set(matches):
        raise InputError(
            f"The quotes' sides are {list(chosen)}, but the matches' are {list(matches)}."
        )
    with blamed_on_input():
        shares = [key_point_coverage(chosen[side], matches[side]) for side in matches]
    rows = {"side": list(matches), "coverage": shares}
    return Scores({"coverage": fmean(shares)}, sign("coverage", mean="sides"), rows)


def _positions(pair: Sequence[str], reasons: list[str], sides: np.ndarray) -> tuple[int, int]:
    if len(pair) == 2:
        first, second = ([at for at, text in enumerate(reasons) if text == half] for half in pair)
        for found in ((a, b) for a in first for b in second if sides[a] != sides[b]):
            return found
    raise InputError(f"A contrast must name two key points of different sides, unlike {pair}.")
