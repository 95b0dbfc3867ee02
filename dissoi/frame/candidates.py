"""The sentences that could be a frame's examples, and the choice among them."""

import numpy as np

from dissoi.frame.matching import Placing, centres_near
from dissoi.frame.reading import Reading

_CANDIDATES = 600
_SAME_LINE = 0.7  # the cosine of two centres
BREVITY = 0.1


class Candidates:
    def __init__(self, reading: Reading) -> None:
        self._reading, sentence, corpus = reading, reading.clauses.sentence, reading.corpus
        # A short sentence of few clauses makes one point, and the judge reads it best.
        brevity = (reading.tokens.lengths * np.bincount(sentence)) ** -BREVITY
        self._merit = reading.is_voice * reading.standing.clip(1e-3) * brevity
        lot = np.random.default_rng(reading.seed).random(len(brevity))
        self._sentences = np.lexsort((lot, reading.standing == 0, ~reading.is_voice))[:_CANDIDATES]
        self._centres = centres_near(reading.sentence_vectors[self._sentences], reading)
        self._reach = self._centres @ reading.vectors.T * reading.is_voice[sentence]
        # Nobody seconds their own remark, but others who chose the same words do.
        authors = reading.documents[self._sentences]
        is_alone = (reading.people[authors] == 1) | corpus.is_letter[reading.sentences][
            self._sentences
        ]
        self._reach[(authors[:, None] == reading.documents[sentence]) & is_alone[:, None]] = 0

    def first_lines(self, n: int) -> set[str]:
        served = self._reading.least_similarity
        return self._cover(self._reach, served, self._merit[self._sentences], n)

    def opposing_lines(self, placing: Placing, n: int) -> set[str]:
        """By those who contradict their closest line, and for them."""
        reading, vetoed = self._reading, placing.vetoed
        opposes = np.bincount(reading.clauses.sentence, ~vetoed) == 0
        served = np.maximum(placing.similarity, reading.least_similarity)[vetoed]
        merit = (self._merit * opposes)[self._sentences]
        return self._cover(self._reach[:, vetoed], served, merit, n)

    def campaign_lines(self, n: int) -> set[str]:
        """A letter has one voice, yet its senders need a point: its most typical sentence."""
        reading, corpus, lines = self._reading, self._reading.corpus, set()
        campaign = corpus.campaign_of_row[corpus.rows[reading.documents]]
        is_letter = corpus.is_letter[reading.sentences] & reading.is_voice
        for number in np.unique(campaign[is_letter & (campaign > 0)])[:n].tolist():
            own = np.flatnonzero(is_letter & (campaign == number))
            vectors = reading.sentence_vectors[own]
            typical = vectors @ vectors.sum(axis=0) * self._merit[own]
            lines.add(reading.texts[own[typical.argmax()]])
        return lines

    def chorus_lines(self) -> set[str]:
        """What many give word for word is a point, even if it names no subject, as "None"."""
        reading = self._reading
        is_whole = np.bincount(reading.documents)[reading.documents] == 1
        is_common = np.isin(reading.documents, reading.corpus.weighty())
        return {
            reading.texts[at]
            for at in np.flatnonzero(is_whole & is_common & (reading.standing == 0))
        }

    def _cover(self, reach: np.ndarray, served: np.ndarray, merit: np.ndarray, n: int) -> set[str]:
        """Greedy facility location: each pick most raises the clauses' closeness to some pick."""
        gains, picks = (reach - served).clip(0).sum(axis=1, dtype=float), set[str]()
        while len(picks) < n and (worth := gains.round(3) * merit).max() > 0:
            best = worth.argmax()
            picks.add(self._reading.texts[self._sentences[best]])
            merit = merit * (self._centres @ self._centres[best] < _SAME_LINE)
            nearer = np.flatnonzero(reach[best] > served)
            lost = reach[:, nearer].clip(served[nearer], reach[best, nearer]) - served[nearer]
            gains -= lost.sum(axis=1, dtype=float)
            served = np.maximum(served, reach[best])
        return picks
