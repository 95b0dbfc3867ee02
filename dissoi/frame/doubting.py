"""What the frame asks of the judge."""

import numpy as np

from dissoi.frame import constants
from dissoi.frame.denials import denials
from dissoi.frame.reading import Reading


def on_one_subject(reading: Reading, ones: list[str], others: list[str]) -> np.ndarray:
    """The judge also takes two unrelated remarks for a contradiction, and this tells them apart."""
    if (encoder := reading.models.encoder) is None:
        return np.ones(len(ones), dtype=bool)
    return (encoder.encode(ones) * encoder.encode(others)).sum(axis=1) >= constants.ON_SUBJECT


def doubts_both_ways(reading: Reading, pairs: list[tuple[str, str]]) -> np.ndarray:
    """A row for each direction. Only texts on one subject can contradict plainly."""
    ones, others = [one for one, _ in pairs], [other for _, other in pairs]
    if (judge := reading.judge) is None:
        return np.where(denials(ones, others, reading.corpus.language).diagonal(), np.inf, 0)[None]
    found = judge.verdicts(ones + others, others + ones).doubt.reshape(2, -1)
    return np.where(on_one_subject(reading, ones, others), found, found.clip(max=constants.SURE))


def paraphrases(reading: Reading, texts: list[str]) -> np.ndarray:
    """Which texts entail each other, of those that the encoder's own vectors put closest."""
    found = np.zeros((len(texts), len(texts)), dtype=bool)
    if reading.judge and reading.models.encoder and texts:
        pick, vectors = np.array(texts, dtype=object), reading.models.encoder.encode(texts)
        cosines = vectors @ vectors.T - np.eye(len(texts))
        least = np.sort(cosines)[:, -min(constants.SHORTLIST, len(texts))]
        one, other = np.nonzero(np.triu(cosines >= np.minimum.outer(least, least), 1))
        for _ in range(2):
            entails = reading.judge.verdicts(list(pick[one]), list(pick[other])).entailment > 0.5
            one, other = other[entails], one[entails]
        found[one, other] = found[other, one] = True
    return found


def first_to_agree(
    reading: Reading, shortlists: list[list[str]], examples: list[list[str]]
) -> np.ndarray:
    """The place in each shortlist of the first text that agrees with the closest of its examples.

    If none does, it is the least doubtful, or -1 if all plainly contradict. The judge reads no
    further than it must.
    """
    doubt = np.full((len(shortlists), max(map(len, shortlists), default=1)), np.inf)
    if reading.judge is None:
        return np.zeros(len(shortlists), dtype=int)
    for turn in range(doubt.shape[1]):
        waiting = [
            at
            for at, texts in enumerate(shortlists)
            if examples[at] and len(texts) > turn and doubt[at].min() > 0
        ]
        texts = [shortlists[at][turn] for at in waiting]
        closest = [
            _closest(reading, text, examples[at]) for at, text in zip(waiting, texts, strict=True)
        ]
        doubt[waiting, turn] = reading.judge.verdicts(texts, closest).doubt
    least = doubt.min(axis=1)
    return np.where(np.isfinite(least) & (least > constants.SURE), -1, doubt.argmin(axis=1))


def _closest(reading: Reading, text: str, examples: list[str]) -> str:
    if len(examples) == 1:
        return examples[0]
    vectors = reading.vectors_of([text, *examples])
    return examples[(vectors[1:] @ vectors[0]).argmax()]
