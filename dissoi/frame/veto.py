"""Whether sentences contradict an example, within a bounded number of the judge's verdicts."""

import numpy as np
import pandas as pd

from dissoi.frame.denials import is_negated
from dissoi.frame.reading import Reading
from dissoi.frame.space import dense
from dissoi.models.judge import Judge
from features.tokens import tokenize

SURE = 6.0  # the doubt of a plain contradiction
_STRICT = -0.5  # the doubt that is too much where people often contradict each other
_NEGLIGIBLE = 0.003  # a chance of contradiction that raises no doubt, whatever the odds
_CONTESTED = 0.035, 0.06  # the shares of plain contradictions between which the limit falls
_SMALL = 200  # sentences
_UNSEEN = 3  # plain contradictions that a few answers could lack by chance
_VERDICTS_BY_SENTENCES, _LEAST_VERDICTS = 50_000, 16  # an example gets their quotient


def doubts(judge: Judge, premises: list[str], hypotheses: list[str]) -> np.ndarray:
    """Log odds of contradiction to entailment. They tell a stance even where neither is likely."""
    contradiction, entailment = judge.verdicts(premises, hypotheses)
    odds = np.log(contradiction.clip(1e-4) / entailment.clip(1e-4))
    return np.where(contradiction < _NEGLIGIBLE, odds.clip(max=-1), odds)


class Veto:
    """The judge reads whole sentences, as a clause may be denied from outside it.

    Past an example's quota, a ridge regression on its verdicts stands in for the judge.
    """

    def __init__(self, reading: Reading, judge: Judge, examples: list[str]) -> None:
        self._reading, self._judge, self._examples = reading, judge, examples
        self._quota = max(_LEAST_VERDICTS, _VERDICTS_BY_SENTENCES // len(reading.texts))
        self._known: list[dict[int, float]] = [{} for _ in examples]
        kinds = pd.factorize(np.array(reading.texts, dtype=object))[0]
        self._first_alike = np.unique(kinds, return_index=True)[1][kinds]
        senders = np.bincount(kinds, reading.people[reading.documents])[kinds]
        self._lot = np.random.default_rng(reading.seed).random(len(kinds)) / senders
        self._negated = is_negated(reading.tokens)
        self._negated_example = is_negated(tokenize(examples, reading.corpus.language))

    def doubts(self, sentences: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """Of each sentence, against the example of the line in the same place."""
        sentences, present = self._first_alike[sentences], np.unique(lines).tolist()
        asked = [(at, line) for line in present for at in self._ask(sentences[lines == line], line)]
        given = doubts(self._judge, *self._texts(asked)).tolist()
        for (at, line), doubt in zip(asked, given, strict=True):
            self._known[line][at] = doubt
        found = np.zeros(len(sentences))
        for line in present:
            found[lines == line] = self._estimate(sentences[lines == line], line)
        return found

    def limit(self, sentences: np.ndarray, lines: np.ndarray) -> float:
        """The doubt at which to refuse a match, given these ones that `doubts` has seen.

        Where nobody takes the other view, a doubt is the judge's own noise. So the limit falls as
        more of the matches are plain contradictions, whichever text is read first.
        """
        pairs = pd.DataFrame({"at": self._first_alike[sentences], "line": lines}).drop_duplicates()
        pairs["differs"] = self._negated[pairs["at"]] != self._negated_example[pairs["line"]]
        keys = list(zip(pairs["at"].tolist(), pairs["line"].tolist(), strict=True))
        forth = np.array([self._known[line].get(at, np.nan) for at, line in keys])
        suspects = np.flatnonzero(forth > SURE)
        back = doubts(self._judge, *self._texts([keys[at] for at in suspects])[::-1])
        plain = forth * 0
        plain[suspects] = back > SURE
        by_kind = pairs.assign(plain=plain).groupby(["line", "differs"])["plain"]
        share = by_kind.transform("mean").mean() + _UNSEEN / len(keys)
        # In a small table one wrong refusal can cost a whole point.
        strict = _STRICT + 2 * max(0, 1 - len(self._reading.texts) / _SMALL)
        return float(np.interp(share, _CONTESTED, [SURE, strict]))

    def _texts(self, pairs: list[tuple[int, int]]) -> tuple[list[str], list[str]]:
        sentences = [self._reading.texts[at] for at, _ in pairs]
        return sentences, [self._examples[line] for _, line in pairs]

    def _ask(self, sentences: np.ndarray, line: int) -> list[int]:
        """By turns, those that differ from the example in a negation and those that don't."""
        new = np.setdiff1d(sentences, list(self._known[line]))
        new = new[np.argsort(self._lot[new], kind="stable")]
        differs = self._differs(new, line)
        turn = np.where(differs, np.cumsum(differs), np.cumsum(~differs))
        room = max(self._quota - len(self._known[line]), self._quota // 4)
        return new[np.argsort(turn, kind="stable")[:room]].tolist()

    def _estimate(self, sentences: np.ndarray, line: int) -> np.ndarray:
        known = self._known[line]
        found = np.array([known.get(at, np.nan) for at in sentences.tolist()])
        if (unknown := np.isnan(found)).any():
            judged, given = np.array(list(known)), np.array(list(known.values()))
            kernel = self._kernel(judged, judged, line) + np.eye(len(judged)) / 2
            weights = np.linalg.solve(kernel, given - given.mean())
            guess = given.mean() + self._kernel(sentences[unknown], judged, line) @ weights
            # Guesses bunch at their mean, so a limit near it would refuse a whole line or nobody.
            # A guess is therefore a plain contradiction or no doubt at all.
            found[unknown] = np.where(guess > SURE / 2, np.inf, np.minimum(guess, -SURE))
        return found

    def _kernel(self, sentences: np.ndarray, judged: np.ndarray, line: int) -> np.ndarray:
        vectors = self._reading.sentence_vectors
        alike = self._differs(sentences, line)[:, None] == self._differs(judged, line)
        return dense(vectors[sentences] @ vectors[judged].T) + alike

    def _differs(self, sentences: np.ndarray, line: int) -> np.ndarray:
        return self._negated[sentences] != self._negated_example[line]
