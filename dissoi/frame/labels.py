"""A short name for each proposed point, in the respondents' words."""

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
        for text in _short(reading, members[point])
    ]
    verdicts = judge.verdicts([examples[point] for point, _ in tried], [text for _, text in tried])
    best_last = dict(reversed(list(compress(tried, verdicts.entailment > 0.5))))
    return [best_last.get(point, "") for point in range(len(examples))]


def _short(reading: Reading, clauses: np.ndarray) -> list[str]:
    """The most typical whole sentences that could be a label, and then the most typical clauses."""
    vectors, language = reading.vectors[clauses], reading.corpus.language
    typical = clauses[np.argsort(-(vectors @ vectors.sum(axis=0)), kind="stable")]
    sentences = (
        _tidy(reading, reading.texts[at])
        for at in by_typicality(reading, clauses)
        if reading.standing[at]
    )
    parts = (
        part
        for part in (_tidy(reading, reading.clauses.texts[at]) for at in typical)
        if len(part.split()) >= _LEAST_WORDS and not is_fragment(part, language)
    )
    fitting = ((text for text in own if 0 < len(text) <= _LONGEST) for own in (sentences, parts))
    return [text for own in fitting for text in islice(own, constants.SHORTLIST)]


def _tidy(reading: Reading, text: str) -> str:
    return without_opener(bare(without_marker(text)), reading.corpus.language).strip(" ./,;")


def _cut(reading: Reading, text: str) -> str:
    text = _tidy(reading, text) or text
    return text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + " …"
