"""A short name for each proposed point, in the respondents' words."""

import re
from itertools import compress, islice

import numpy as np

from dissoi.frame import constants
from dissoi.frame.denials import denials
from dissoi.frame.marking import key_words
from dissoi.frame.reading import Reading
from dissoi.frame.subjects import by_typicality
from dissoi.models.judge import Judge
from features.markup import bare
from features.quotable import is_fragment, without_marker, without_opener

_LONGEST = 75  # characters
_LEAST_WORDS = 4  # of a label that is only part of a sentence
_PAUSE = r"(?:[,;:]| [-–—]|(?<=[a-z]{3})\.) (?![^(]*\))"  # not within brackets


def name_points(reading: Reading, examples: list[str], members: list[np.ndarray]) -> list[str]:
    """With a judge a point is a statement. Without one it is a subject, named by its key words.

    Each point has its leading example, and its clauses as `members`.
    """
    if reading.judge:
        labels = _statements(reading, reading.judge, examples, members)
    else:
        # Two points that deny each other have the same key words, so their examples name them.
        has_rival = denials(examples, examples, reading.corpus.language).sum(axis=0)
        named = zip(key_words(reading, members), has_rival.tolist(), strict=True)
        labels = ["" if is_rival else ", ".join(words) for words, is_rival in named]
    labels = [label or _cut(reading, one) for label, one in zip(labels, examples, strict=True)]
    return distinct([label[:1].upper() + label[1:] for label in labels])


def distinct(labels: list[str]) -> list[str]:
    """In frame.csv, lines with one label would be one point."""
    keys = [label.casefold() for label in labels]
    return [
        f"{label} ({keys[: at + 1].count(key)})" if key in keys[:at] else label
        for at, (label, key) in enumerate(zip(labels, keys, strict=True))
    ]


def _statements(
    reading: Reading, judge: Judge, examples: list[str], members: list[np.ndarray]
) -> list[str]:
    """In place of each long example, the most typical short statement that it entails, if any."""
    tried = [
        (point, text)
        for point, example in enumerate(examples)
        if len(_tidy(reading, example)) > _LONGEST
        for text in _short(reading, example, members[point])
    ]
    verdicts = judge.verdicts([examples[point] for point, _ in tried], [text for _, text in tried])
    best_last = dict(reversed(list(compress(tried, verdicts.entailment > 0.5))))
    return [best_last.get(point, "") for point in range(len(examples))]


def _short(reading: Reading, example: str, clauses: np.ndarray) -> list[str]:
    """The most typical whole sentences that could be a label, and then parts of the example.

    Those end at punctuation, as a cut at "and" can break a phrase.
    """
    sentences = [
        reading.texts[at] for at in by_typicality(reading, clauses) if reading.standing[at]
    ]
    parts = [
        part
        for part in (_tidy(reading, piece) for piece in re.split(_PAUSE, example))
        if len(part.split()) >= _LEAST_WORDS and not is_fragment(part, reading.corpus.language)
    ]
    middle = reading.vectors[clauses].sum(axis=0)
    parts = [parts[at] for at in np.argsort(-(reading.vectors_of(parts) @ middle), kind="stable")]
    tidied = (_tidy(reading, text) for text in sentences)
    fitting = ((text for text in own if 0 < len(text) <= _LONGEST) for own in (tidied, parts))
    return [text for own in fitting for text in islice(own, constants.SHORTLIST)]


def _tidy(reading: Reading, text: str) -> str:
    return without_opener(bare(without_marker(text)), reading.corpus.language).strip(" ./,;")


def _cut(reading: Reading, text: str) -> str:
    text = _tidy(reading, text) or text
    return text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + " …"
