"""A short name for each proposed point, in the respondents' words."""

import numpy as np

from dissoi.frame.candidates import BREVITY
from dissoi.frame.denials import denials
from dissoi.frame.marking import key_words
from dissoi.frame.reading import Reading
from dissoi.frame.veto import doubts
from dissoi.models.judge import Judge
from features.markup import bare
from features.quotable import is_fragment, without_marker, without_opener

_LONGEST = 75  # characters
_LEAST_WORDS = 4  # of a label that is only part of a sentence
_TYPICAL, _TRIED = 12, 3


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
    """Each point's most typical short statement that its example bears out, if there is one."""
    tried = [(point, text) for point, own in enumerate(members) for text in _short(reading, own)]
    doubt = doubts(judge, [examples[point] for point, _ in tried], [text for _, text in tried])
    labels = [""] * len(members)
    for (point, text), agrees in zip(tried, doubt < 0, strict=True):
        labels[point] = labels[point] or (text if agrees else "")
    return labels


def _short(reading: Reading, clauses: np.ndarray) -> list[str]:
    """The most typical clauses and their sentences, the best first as each reads on its own."""
    vectors, spans = reading.vectors[clauses], reading.clauses
    middle, found = vectors.sum(axis=0), set()
    for clause in clauses[np.argsort(-(vectors @ middle), kind="stable")[:_TYPICAL]].tolist():
        if reading.standing[sentence := spans.sentence[clause]]:
            found.add(_tidy(reading, reading.texts[sentence]))
        part = _tidy(reading, spans.texts[clause])
        if len(part.split()) >= _LEAST_WORDS and not is_fragment(part, reading.corpus.language):
            found.add(part)
    if not (texts := sorted(text for text in found if 0 < len(text) <= _LONGEST)):
        return []
    merit = reading.vectors_of(texts) @ middle * np.array(list(map(len, texts))) ** -BREVITY
    return [texts[at] for at in np.argsort(-merit, kind="stable")[:_TRIED]]


def _tidy(reading: Reading, text: str) -> str:
    return without_opener(bare(without_marker(text)), reading.corpus.language).strip(" ./,;")


def _cut(reading: Reading, text: str) -> str:
    text = _tidy(reading, text) or text
    return text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + " …"
