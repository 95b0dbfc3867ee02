"""The words that name a theme, mark a side or show how it frames a theme."""

import numpy as np

from dissoi.frame.pool import Pool
from features.matrices import bigram_features, sum_rows, word_features
from features.names import respelled
from features.vectors import marking

_LEAST_PHRASES = 3
_MANY_SENTENCES = 200  # from here on, two people share a word by chance too often
_LEAST_Z = 1.0
_PHRASE_SHARE = 0.5


class MarkingWords:
    """Spells the pool's stems as people wrote them, within their usual phrase if they have one."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        corpus = pool.meaning.corpus
        tokens = corpus.tokens.take(pool.sentences)
        words = word_features(tokens, stop_words=False)
        position = {stem: at for at, stem in enumerate(tokens.stems)}
        self._spelling = dict(
            zip(map(position.__getitem__, words.names), words.labels, strict=True)
        )
        bigrams = bigram_features(tokens, min_count=_LEAST_PHRASES)
        self._phrase_counts, self._phrases = bigrams.counts, bigrams.labels
        self._phrases_with: dict[int, list[int]] = {}
        for at, phrase in enumerate(bigrams.labels):
            if corpus.language.stop_words.isdisjoint(phrase.split(" ")) and _is_spaced(phrase):
                for stem in map(position.__getitem__, bigrams.names[at].split(" ")):
                    self._phrases_with.setdefault(stem, []).append(at)

    def _spelt(self, stem: int, uses: float, phrase_uses: np.ndarray) -> str:
        """Judged on the sentences described, since one side's "safe" is another's "not safe"."""
        usual = max(self._phrases_with.get(stem, ()), key=phrase_uses.__getitem__, default=None)
        if usual is not None and phrase_uses[usual] > max(_PHRASE_SHARE * uses, 1):
            return self._phrases[usual]
        return self._spelling[stem]

    def marks(
        self, inside: np.ndarray, outside: np.ndarray, n: int, ratio: float = 2
    ) -> dict[int, str]:
        """Up to n words that the sentences `inside` use `ratio` times as often as those `outside`.

        Both are masks over the pool, and the keys are stems. One person's word marks nothing.
        """
        pool = self._pool
        words, documents = pool.words[inside], pool.documents[inside]
        people = (sum_rows(words, documents, documents.max(initial=0) + 1) > 0).sum(axis=0)
        own, others = words.sum(axis=0), pool.words[outside].sum(axis=0)
        scores = marking(own, others, ratio) if others.any() else own
        enough = 2 if len(inside) < _MANY_SENTENCES else 3
        best = np.flatnonzero((people >= enough) & (scores >= _LEAST_Z))
        phrase_uses = self._phrase_counts[inside].sum(axis=0)
        phrases: dict[int, str] = {}
        used: set[str] = set()
        for stem in best[np.argsort(-scores[best], kind="stable")].tolist():
            phrase = self._spelt(stem, own[stem], phrase_uses)
            parts = phrase.split(" ")
            if used.isdisjoint(parts) and any(map(_is_word, parts)):
                used.update(parts)
                phrases[stem] = respelled(phrase, pool.capitals)
            if len(phrases) == n:
                break
        return phrases


def _is_word(token: str) -> bool:
    return any(map(str.isalpha, token)) and not (len(token) == 1 and token.isascii())


def _is_spaced(phrase: str) -> bool:
    """Whether the tokens are words, and not overlapping pairs of characters."""
    first, second = phrase.split(" ")
    return not (len(first) == len(second) == 2 and first[1] == second[0])
