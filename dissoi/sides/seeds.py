"""Seed words: the answers that use a side's words stand in for labelled ones."""

import numpy as np

from dissoi.answers.responses import NO_SIDE
from dissoi.errors import InputError
from dissoi.sides.sample import Sample
from dissoi.tables.categories import category_key
from features.tokens import tokenize

_NEGATION_REACH = 3


def by_side(seed_words: dict[str, list[str]], given: list[str]) -> dict[str, list[str]]:
    """Every side's words, with the given sides first and under their own names."""
    names = {category_key(name): name for name in given}
    words: dict[str, list[str]] = {name: [] for name in given}
    for side, listed in seed_words.items():
        key = category_key(str(side))
        if given and key not in names:
            raise InputError(
                f"--seed-words names the side {side!r}, but the sides are: {', '.join(given)}."
            )
        name = names.setdefault(key, str(side))
        words.setdefault(name, []).extend([listed] if isinstance(listed, str) else listed)
    if len(words) < 2:
        raise InputError("Give --seed-words for at least two sides.")
    return words


def seeded_sides(sample: Sample, words: dict[str, list[str]]) -> tuple[np.ndarray, list[str]]:
    """Per document, the side whose words it uses most, or NO_SIDE; and notes on unused words.

    A word matches in any inflection, but not just after a negation: "not safe" is not "safe".
    """
    tokens, unused = sample.tokens, []
    stems, places = tokens.stem_of_word[tokens.ids], np.arange(len(tokens.ids))
    sentence = np.repeat(np.arange(len(sample.owner)), tokens.lengths)
    negation = np.maximum.accumulate(np.where(tokens.is_negation[tokens.ids], places, -1))
    earliest = np.maximum(tokens.offsets[sentence], places - _NEGATION_REACH)
    affirmed = (negation < earliest) | (negation == places)
    room = tokens.offsets[sentence + 1] - places
    number = {stem: at for at, stem in enumerate(tokens.stems)}
    uses = np.zeros((len(sample), len(words)))
    for side, phrases in enumerate(words.values()):
        parts = tokenize(phrases, sample.corpus.language).to_lists(stem=True) if phrases else []
        for phrase, wanted in zip(phrases, parts, strict=True):
            starts = np.flatnonzero(affirmed & (room >= len(wanted)) & bool(wanted))
            for step, stem in enumerate(wanted):
                starts = starts[stems[starts + step] == number.get(stem, -1)]
            uses[:, side] += np.bincount(sample.owner[sentence[starts]], minlength=len(sample))
            if not len(starts):
                unused.append(repr(phrase))
    is_clear = (uses == uses.max(axis=1, keepdims=True)).sum(axis=1) == 1
    sides = np.where(is_clear, uses.argmax(axis=1), NO_SIDE)
    sides = np.where(sample.sides == NO_SIDE, sides, sample.sides)
    for side, name in enumerate(words):
        if side not in sides:
            raise InputError(
                f"No answer uses the seed words of {name!r} more than those of the other sides. "
                "Choose words that only this side uses."
            )
    return sides, [f"No answer uses these seed words: {', '.join(unused)}."] if unused else []


def described(seed_words: dict[str, list[str]]) -> str:
    return ";".join(f"{side}={','.join(words)}" for side, words in seed_words.items())
