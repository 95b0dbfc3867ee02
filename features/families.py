"""Families of near-copies: who sent one letter, and which of their sentences are their own.

A letter is the pairs of adjacent words that many of its senders share, so no single sender's
edits, greeting or signature define it.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from features.language import Language
from features.reversals import contradicts, reverses
from features.similar import similar_texts, word_runs
from features.tokens import Tokens
from features.verdicts import VERDICTS, polarities

MIN_SENDERS = 3
_FOUNDERS, _ENOUGH_TEXTS = 10, 500
_SHARED_BY = 0.4  # of the senders, for a pair of words to be the letter's
# Of the letter's pairs. Changing a fifth of the words leaves 0.6 at the least.
_LEAST_KEPT, _USUALLY_KEPT = 0.45, 0.58
# Unrelated answers share a question's wording or a quotation, so a short letter must be most of
# what its senders wrote, and even a long one a fair part.
_SHORTEST_LETTER, _SHORT_LETTER = 14, 40
_MOST, _FAIR_PART = 0.75, 0.25
_REWORDED, _INSERTED = 2, 5  # words in a row


class Families(NamedTuple):
    family: np.ndarray  # per text: from 0, or -1
    likeness: np.ndarray  # per text: how close it is to its family's letter, up to 1
    is_letter: np.ndarray  # per sentence: whether it is the letter's, and not the sender's own
    adds_nothing: np.ndarray  # per text: whether the letter can stand for it


def find_families(
    tokens: Tokens, text_of_sentence: np.ndarray, senders: np.ndarray, language: Language
) -> Families:
    """`tokens` are those of the sentences of distinct texts, each sent by `senders` people."""
    search = _Search(tokens, text_of_sentence, senders, language)
    for seed in search.seeds():
        if search.is_untried[seed]:
            search.grow(seed)
    return search.found


class _Search:
    def __init__(
        self, tokens: Tokens, text_of_sentence: np.ndarray, senders: np.ndarray, language: Language
    ) -> None:
        n_texts = len(senders)
        self.tokens, self.senders, self.language = tokens, senders, language
        self.first_sentence = np.searchsorted(text_of_sentence, np.arange(n_texts + 1))
        self.offsets = tokens.offsets[self.first_sentence]
        self.lengths = np.diff(self.offsets)
        self.graph = similar_texts(tokens.ids, self.offsets)
        self.is_untried = (np.diff(self.graph.indptr) > 0) & (self.lengths > _SHORTEST_LETTER)
        self.words = np.array(tokens.words, dtype=object)
        self.judges = tokens.is_negation | [word in VERDICTS for word in tokens.words]
        self.is_polar = tokens.is_negation | [word in polarities() for word in tokens.words]
        self.pair_at, self.pairs = self._number_pairs()
        self.in_letter = np.zeros(self.pairs.shape[1], dtype=bool)
        self.n_families = 0
        self.found = Families(
            np.full(n_texts, -1),
            np.zeros(n_texts),
            np.zeros(len(text_of_sentence), dtype=bool),
            np.zeros(n_texts, dtype=bool),
        )

    def seeds(self) -> list[int]:
        """The texts that share most with another come first."""
        untried = np.flatnonzero(self.is_untried)
        strength = self.graph.max(axis=1).toarray()[untried] if len(untried) else untried
        return untried[np.argsort(-strength, kind="stable")].tolist()

    def grow(self, seed: int) -> None:
        self.is_untried[seed] = False
        near = self._around(np.array([seed]))
        if self.senders[near].sum() < MIN_SENDERS:
            return
        closeness = self._kept(near, self._letter(np.array([seed]), 1)) + (near == seed)
        closest = np.argsort(-closeness, kind="stable")[:_FOUNDERS]
        founders = near[closest[closeness[closest] >= closeness[closest[:2]].min() / 2]]
        members = near[self._kept(near, self._letter(founders)) >= _LEAST_KEPT]
        self.is_untried[members] = False
        letter = self._letter(members)
        if self._is_campaign(members, letter):
            members = self._gather(members, letter)
            self._record(members, self._letter(members))

    def _number_pairs(self) -> tuple[np.ndarray, sparse.csr_array]:
        """The pair that starts at each word of a linked text, 0 for none; and each text's set."""
        hashes, fits = word_runs(self.tokens.ids, self.offsets, 2)
        at = np.flatnonzero(fits & np.repeat(np.diff(self.graph.indptr) > 0, self.lengths))
        numbers, distinct = pd.factorize(hashes[at])
        pair_at = np.zeros(len(hashes), np.int32)
        pair_at[at] = numbers + 1
        pairs = sparse.csr_array(
            (np.ones(len(at), dtype=bool), pair_at[at], np.searchsorted(at, self.offsets)),
            (len(self.senders), len(distinct) + 1),
        )
        pairs.sum_duplicates()
        return pair_at, pairs

    def _around(self, texts: np.ndarray) -> np.ndarray:
        """The texts in no family, within two links of these."""
        for _ in range(2):
            linked = self.graph.indices[positions_within(self.graph.indptr, texts)[0]]
            texts = pd.unique(np.append(texts, linked))
        return np.sort(texts[self.found.family[texts] < 0])

    def _letter(self, texts: np.ndarray, least_senders: int = 2) -> np.ndarray:
        texts = texts[:: 1 + len(texts) // _ENOUGH_TEXTS]
        at, bounds = positions_within(self.pairs.indptr, texts)
        which, pairs = pd.factorize(self.pairs.indices[at])
        held = np.bincount(which, np.repeat(self.senders[texts], np.diff(bounds)))
        return pairs[held >= max(least_senders, _SHARED_BY * self.senders[texts].sum())]

    def _kept(self, texts: np.ndarray, letter: np.ndarray) -> np.ndarray:
        """The share of the letter's pairs that each text has."""
        at, bounds = positions_within(self.pairs.indptr, texts)
        self.in_letter[letter] = True
        kept = _sums(self.in_letter[self.pairs.indices[at]], bounds)
        self.in_letter[letter] = False
        return kept / max(1, len(letter))

    def _is_campaign(self, members: np.ndarray, letter: np.ndarray) -> bool:
        if self.senders[members].sum() < MIN_SENDERS or len(letter) < _SHORTEST_LETTER:
            return False
        part = _MOST if len(letter) < _SHORT_LETTER else _FAIR_PART
        sizes = self.pairs.indptr[members + 1] - self.pairs.indptr[members]
        if len(letter) < part * np.sort(sizes)[len(sizes) // 4]:
            return False
        if np.median(self._kept(members, letter)) < _USUALLY_KEPT:  # a heap of stock phrases
            return False
        return len(self._letter(members, MIN_SENDERS)) >= _SHORTEST_LETTER

    def _gather(self, members: np.ndarray, letter: np.ndarray) -> np.ndarray:
        seen, joined, members = members[:0], members, members[:0]
        while len(near := np.setdiff1d(self._around(joined), seen, assume_unique=True)):
            joined = near[self._kept(near, letter) >= _LEAST_KEPT]
            seen, members = np.union1d(seen, near), np.union1d(members, joined)
        return members

    def _record(self, members: np.ndarray, letter: np.ndarray) -> None:
        if not self._is_campaign(members, letter):
            return
        kept = self._kept(members, letter) * len(letter)
        sizes = self.pairs.indptr[members + 1] - self.pairs.indptr[members]
        likeness = kept / (len(letter) + sizes - kept)
        model = members[np.lexsort((-self.senders[members], -likeness))[0]]

        sentences, sentence_bounds = positions_within(self.first_sentence, members)
        words, bounds = positions_within(self.tokens.offsets, sentences)
        starts_pair = np.isin(self.pair_at[words], letter)
        is_new = ~(starts_pair | np.roll(starts_pair, 1))
        ids = self.tokens.ids[words]
        own = _own_sentences(is_new, ~np.isin(ids, ids[~is_new]), bounds)
        text_bounds = bounds[sentence_bounds]
        is_short_and_whole = _SHORT_LETTER > len(letter) == np.median(kept).round()
        if is_short_and_whole and _fill_a_gap(is_new, bounds, sentence_bounds):
            self.is_untried[members] = False
            return

        turned = self._turned(model, members, sentences[own], words, text_bounds)
        self.is_untried[members] = turned
        if self.senders[members[~turned]].sum() < MIN_SENDERS:
            self.is_untried[members] = False
            return
        # A verdict counts even as a word or two, and a shortened letter makes fewer points.
        is_edge = np.zeros(len(words), dtype=bool)
        is_edge[text_bounds[:-1]] = is_edge[text_bounds[1:] - 1] = True
        telling = is_new & (self.judges[ids] | is_edge)
        differs = _sums(own, sentence_bounds) + _sums(telling, text_bounds) > 0
        differs |= self.lengths[members] < self.lengths[model] - _INSERTED
        stay = members[~turned]
        self.found.family[stay], self.found.likeness[stay] = self.n_families, likeness[~turned]
        self.found.adds_nothing[stay] = ~differs[~turned]
        self.found.is_letter[sentences] = ~own & np.repeat(~turned, np.diff(sentence_bounds))
        self.n_families += 1

    def _turned(
        self,
        model: int,
        members: np.ndarray,
        own_sentences: np.ndarray,
        words: np.ndarray,
        bounds: np.ndarray,
    ) -> np.ndarray:
        """Which senders say the opposite of the text that is most like the letter."""
        letter, ids = self._words(self.offsets, model), self.tokens.ids[words]
        # Only a change among the polar words can reverse, so a checksum of them spares most work.
        checksums = _sums((ids + 1.0) * self.is_polar[ids], bounds)
        turned = np.zeros(len(members), dtype=bool)
        for at in np.flatnonzero(checksums != checksums[members == model]).tolist():
            turned[at] = reverses(letter, self._words(self.offsets, members[at]), self.language)
        owners = np.searchsorted(self.first_sentence[members], own_sentences, side="right") - 1
        for sentence, at in zip(own_sentences.tolist(), owners.tolist(), strict=True):
            added = self._words(self.tokens.offsets, sentence)
            turned[at] |= members[at] != model and contradicts(letter, added, self.language)
        return turned

    def _words(self, offsets: np.ndarray, at: int) -> list[str]:
        return self.words[self.tokens.ids[offsets[at] : offsets[at + 1]]].tolist()


def _fill_a_gap(is_new: np.ndarray, bounds: np.ndarray, sentence_bounds: np.ndarray) -> bool:
    """Whether the texts share one sentence that each completes, as "The worst problem is ..."."""
    is_shared, is_changed = _sums(~is_new, bounds) > 0, _sums(is_new, bounds) > 0
    shared, completed = (_sums(s, sentence_bounds) for s in (is_shared, is_shared & is_changed))
    return bool(np.mean((shared == 1) & (completed == 1)) >= _MOST)


def _own_sentences(is_new: np.ndarray, is_foreign: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Those that are mostly new or have a passage put in. A word or two changed is neither.

    A new word is outside the letter's pairs; a foreign one is nowhere in the letter at all.
    """
    starts = np.union1d(bounds, np.flatnonzero(np.diff(is_new)) + 1)
    run_lengths, lengths = np.diff(starts), np.diff(bounds)
    is_reworded = is_new & np.repeat(run_lengths > _REWORDED, run_lengths)
    is_inserted = np.repeat(_sums(is_foreign, starts) >= _INSERTED, run_lengths)
    return (
        (2 * _sums(is_reworded, bounds) > lengths)
        | (_sums(is_inserted, bounds) > 0)
        | ((_sums(is_new, bounds) == lengths) & (lengths > 0))
    )


def positions_within(offsets: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions within the chosen runs, and where each run's begin among them."""
    lengths = offsets[chosen + 1] - offsets[chosen]
    bounds = np.append(0, np.cumsum(lengths))
    return np.repeat(offsets[chosen] - bounds[:-1], lengths) + np.arange(bounds[-1]), bounds


def _sums(values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    return np.diff(np.append(0, np.cumsum(values))[bounds])
