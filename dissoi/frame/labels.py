"""A short name for each proposed point, in the respondents' words."""

import numpy as np

from dissoi.frame.marking import Wording
from dissoi.frame.reading import Reading
from features.markup import bare
from features.quotable import without_marker


def name_points(reading: Reading, examples: list[str], lines: np.ndarray) -> list[str]:
    """With a judge a point is a statement. Without one it is a subject, named by its key words."""
    if reading.models.judge:
        labels = [bare(without_marker(example)).strip(" ./,;") for example in examples]
    else:
        wording, sentence = Wording(reading), reading.clauses.sentence
        labels = [
            ", ".join(wording.key_words(np.unique(sentence[lines == line]))) or bare(example)
            for line, example in enumerate(examples)
        ]
    return distinct([label[:1].upper() + label[1:] for label in labels])


def distinct(labels: list[str]) -> list[str]:
    """In frame.csv, lines with one label would be one point."""
    keys = [label.casefold() for label in labels]
    return [
        f"{label} ({keys[: at + 1].count(key)})" if key in keys[:at] else label
        for at, (label, key) in enumerate(zip(labels, keys, strict=True))
    ]
