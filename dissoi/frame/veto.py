"""Whether sentences contradict an example, within a bounded number of the judge's verdicts."""

import numpy as np
import pandas as pd

from dissoi.frame.reading import Reading
from dissoi.frame.space import dense
from dissoi.models.judge import Verdicts
from features.tokens import Tokens, tokenize

CONTRADICTS = 0.3
_VERDICTS_BY_SENTENCES, _LEAST_VERDICTS = 60_000, 32  # an example gets their quotient


def refuses(verdicts: Verdicts) -> np.ndarray:
    return (verdicts.contradiction > CONTRADICTS) & (verdicts.contradiction > verdicts.entailment)


class Veto:
    """The judge reads whole sentences, as a clause may be denied from outside it.

    Past an example's quota, a ridge regression on its verdicts decides the other sentences.
    """

    def __init__(self, reading: Reading, examples: list[str]) -> None:
        self._reading, self._examples = reading, examples
        self._quota = max(_LEAST_VERDICTS, _VERDICTS_BY_SENTENCES // len(reading.texts))
        self._known: list[dict[int, bool]] = [{} for _ in examples]
        kinds = pd.factorize(np.array(reading.texts, dtype=object))[0]
        self._first_alike = np.unique(kinds, return_index=True)[1][kinds]
        senders = np.bincount(kinds, reading.corpus.people()[reading.documents])[kinds]
        self._lot = np.random.default_rng(reading.seed).random(len(kinds)) / senders
        self._negated = _is_negated(reading.tokens)
        self._negated_example = _is_negated(tokenize(examples, reading.corpus.language))

    def contradicts(self, clauses: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """For each clause, against the example of the line in the same place."""
        judge, refused = self._reading.models.judge, np.zeros(len(clauses), dtype=bool)
        if judge is None:
            return refused
        sentences = self._first_alike[self._reading.clauses.sentence[clauses]]
        present = np.unique(lines).tolist()
        asked = [(at, line) for line in present for at in self._ask(sentences[lines == line], line)]
        verdicts = judge.verdicts(
            [self._reading.texts[at] for at, _ in asked],
            [self._examples[line] for _, line in asked],
        )
        for (at, line), verdict in zip(asked, refuses(verdicts).tolist(), strict=True):
            self._known[line][at] = verdict
        for line in present:
            refused[lines == line] = self._decide(sentences[lines == line], line)
        return refused

    def _ask(self, sentences: np.ndarray, line: int) -> list[int]:
        """By turns, those that differ from the example in a negation and those that don't."""
        new = np.setdiff1d(sentences, list(self._known[line]))
        new = new[np.argsort(self._lot[new], kind="stable")]
        differs = self._differs(new, line)
        turn = np.where(differs, np.cumsum(differs), np.cumsum(~differs))
        room = max(self._quota - len(self._known[line]), self._quota // 4)
        return new[np.argsort(turn, kind="stable")[:room]].tolist()

    def _decide(self, sentences: np.ndarray, line: int) -> np.ndarray:
        known = pd.Series(self._known[line], dtype=float)
        chances = known.reindex(sentences).to_numpy(copy=True)
        if (unknown := np.isnan(chances)).any():
            judged, mean = known.index.to_numpy(), known.mean()
            kernel = self._kernel(judged, judged, line) + np.eye(len(judged))
            weights = np.linalg.solve(kernel, known.to_numpy() - mean)
            chances[unknown] = mean + self._kernel(sentences[unknown], judged, line) @ weights
        return chances > 0.5

    def _kernel(self, sentences: np.ndarray, judged: np.ndarray, line: int) -> np.ndarray:
        vectors = self._reading.sentence_vectors
        alike = self._differs(sentences, line)[:, None] == self._differs(judged, line)
        return dense(vectors[sentences] @ vectors[judged].T) + alike

    def _differs(self, sentences: np.ndarray, line: int) -> np.ndarray:
        return self._negated[sentences] != self._negated_example[line]


def _is_negated(tokens: Tokens) -> np.ndarray:
    return tokens.without(~tokens.is_negation).lengths > 0
