"""Whether clauses contradict the lines that they are matched with, or miss their point."""

import numpy as np
import pandas as pd

from dissoi.frame import constants
from dissoi.frame.denials import are_names, denied_lines, is_negated
from dissoi.frame.doubting import on_one_subject
from dissoi.frame.reading import Reading
from dissoi.models.judge import Judge


class Veto:
    """The judge reads whole sentences, as a clause may be denied from outside it.

    For the sentences that it has no time for, a ridge regression on its verdicts stands in.
    A match is a row of a sentence, a line, and 1 if the two lie far apart.
    """

    def __init__(self, reading: Reading, examples: list[str]) -> None:
        self._reading, self._examples = reading, examples
        self._vectors, self._denied = reading.vectors_of(examples), denied_lines(reading, examples)
        self._is_name = are_names(examples, reading.corpus.language)
        self._judged, self._refused = np.zeros((0, 3), dtype=int), np.zeros(0, dtype=bool)
        self.is_plain = np.zeros(len(reading.texts), dtype=bool)  # per sentence: a contradiction
        self.limit = constants.SURE  # the doubt that a close match may bear

    def refuses(self, line: np.ndarray) -> np.ndarray:
        """Per clause, given its line or a negative number. The first call sets the limit."""
        reading, placed = self._reading, np.flatnonzero(line >= 0)
        sentences, lines = reading.clauses.sentence[placed], line[placed]
        cosines = pd.Series(np.einsum("ij,ij->i", reading.vectors[placed], self._vectors[lines]))
        is_loose = cosines.groupby([sentences, lines]).transform("max") < constants.SAME_POINT
        matches, which = np.unique(
            np.column_stack([sentences, lines, is_loose]), axis=0, return_inverse=True
        )
        refused = self._denied[matches[:, 0], matches[:, 1]]
        if reading.judge and len(matches):
            is_read = reading.is_judged[matches[:, 0]]
            refused[is_read] = self._read(reading.judge, matches[is_read])
            refused[~is_read] |= self._guess(matches[~is_read])
        return np.isin(np.arange(len(line)), placed[refused[which.ravel()]])

    def _read(self, judge: Judge, matches: np.ndarray) -> np.ndarray:
        doubt = judge.verdicts(*self._texts(matches)).doubt
        if not len(self._judged):
            self.limit = self._bearable(matches, doubt)
        # A loose match has only the judge to vouch for it.
        _, lines, is_loose = matches.T
        refused = doubt > np.select(
            [self._is_name[lines], is_loose > 0], [constants.SURE, 0], self.limit
        )
        self.is_plain[matches[doubt > constants.SURE, 0]] = True
        self._judged = np.vstack([self._judged, matches])
        self._refused = np.append(self._refused, refused)
        return refused

    def _bearable(self, matches: np.ndarray, doubt: np.ndarray) -> float:
        """Where nobody takes the other view, a doubt is the judge's own noise.

        But beside each plain contradiction there are several that it only suspects.
        """
        plain = on_one_subject(self._reading, *self._texts(matches[doubt > constants.SURE])).sum()
        if not plain:
            return constants.SURE
        opposite = min(constants.HIDDEN * plain / len(doubt), 1)
        return float(np.quantile(doubt, 1 - opposite).clip(0, constants.SURE))

    def _guess(self, matches: np.ndarray) -> np.ndarray:
        """Each line loses as many as it is expected to, and those most likely to be refused.

        One bar for all would take a whole line's people on the strength of a few verdicts.
        """
        judged, refused = self._judged, self._refused
        if not len(matches) or not refused.any():
            return np.zeros(len(matches), dtype=bool)
        ridge = self._kernel(judged, judged) + np.eye(len(judged))
        weights = np.linalg.solve(ridge, refused - refused.mean()).astype(np.float32)
        chances = pd.Series(refused.mean() + self._kernel(matches, judged) @ weights)
        by_line = chances.groupby(matches[:, 1])
        return np.array(by_line.rank(ascending=False) - 0.5 < by_line.transform("sum"))

    def _kernel(self, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Two matches are alike if their sentences are, and their lines."""
        vectors, negated = self._reading.sentence_vectors, is_negated(self._reading.tokens)
        (one, line, is_loose), (other, its_line, is_too) = ones.T, others.T
        sentences = vectors[one] @ vectors[other].T + (negated[one, None] == negated[other])
        lines = self._vectors @ self._vectors.T + np.eye(len(self._vectors), dtype=np.float32)
        return (sentences + (is_loose[:, None] == is_too)) * lines[line][:, its_line]

    def _texts(self, matches: np.ndarray) -> tuple[list[str], list[str]]:
        sentences = [self._reading.texts[at] for at in matches[:, 0].tolist()]
        return sentences, [self._examples[line] for line in matches[:, 1].tolist()]
