"""The documents that a fit learns from: all of them, or past a limit a seeded draw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from dissoi.answers.corpus import Corpus
from dissoi.answers.responses import NO_SIDE
from dissoi.answers.sampling import draw_lots
from dissoi.errors import NothingToSplitError
from dissoi.sides.counting import FeatureCounter, Vocabulary, once_each
from dissoi.sides.groups import Groups
from features.marking import marking_scores
from features.markup import bare
from features.matrices import sum_rows
from features.names import capitalised, respelled
from features.tokens import Tokens

MOST_DOCUMENTS, _MOST_WORDS = 2_500, 1_500_000  # with a side, and as many without
_ALWAYS_DRAWN, _FEW_DOCUMENTS = 1_000, 50
_BRIEF_WORDS = 80
_WORDS_SHOWN = 8


@dataclass(frozen=True)
class Sample:
    """Arrays have one entry per drawn document, in the corpus's order."""

    corpus: Corpus
    documents: np.ndarray
    sides: np.ndarray  # given, or NO_SIDE
    is_brief: bool  # whether these are survey answers and comments, not articles
    sentences: np.ndarray  # of the corpus
    tokens: Tokens  # per sentence
    owner: np.ndarray  # per sentence: its document within the sample
    by_sentence: sparse.csr_array
    counts: sparse.csr_array
    spread: np.ndarray  # per feature: in how many documents it occurs
    vocabulary: Vocabulary
    familiarity: float  # known features per content word, had each answer in turn been left out
    groups: Groups

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def has_evidence(self) -> np.ndarray:
        return self.counts @ self.vocabulary.is_evidence > 0

    @cached_property
    def texts(self) -> list[str]:
        return [bare(self.corpus.responses.texts[row]) for row in self.corpus.rows[self.documents]]

    def sentence_texts(self, positions: np.ndarray) -> list[str]:
        return [bare(self.corpus.text_of(at)) for at in self.sentences[positions].tolist()]

    def marking_words(self, is_inside: np.ndarray) -> list[str]:
        """Those that these documents use significantly more than the rest, with none twice."""
        plain, n = np.flatnonzero(self.vocabulary.is_plain), int(is_inside.sum())
        inside = once_each(self.counts[is_inside]).sum(axis=0)[plain]
        scores = marking_scores(inside, n, self.spread[plain] - inside, len(self) - n)
        shown, used = list[str](), set[str]()
        for column in plain[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]:
            label = self.vocabulary.labels[column]
            is_new = self.vocabulary.is_basic.all() or {*label.split()}.isdisjoint(used)
            if len(shown) < _WORDS_SHOWN and is_new and not (len(label) == 1 and label.isascii()):
                shown, used = [*shown, label], used | {*label.split()}
        return [respelled(label, self._capitals) for label in shown]

    @cached_property
    def _capitals(self) -> dict[str, str]:
        return capitalised([self.corpus.text_of(sentence) for sentence in self.sentences.tolist()])


def draw_sample(
    counter: FeatureCounter,
    seed: int,
    *,
    is_steered: bool,
    labelled_only: bool = False,
    whole: bool = False,
) -> Sample:
    """`whole` keeps every document and feature. A campaign's letter is read once."""
    corpus, of_sentence = counter.corpus, counter.corpus.sentences.document
    sides = corpus.responses.sides[corpus.rows]
    lengths = np.bincount(of_sentence, corpus.tokens.lengths, corpus.n_documents)
    sizes = np.maximum(np.minimum(lengths / _MOST_WORDS, 1 / _ALWAYS_DRAWN), 1 / MOST_DOCUMENTS)
    sizes *= not whole
    lots = draw_lots(corpus.people(), sizes, 1, sides, seed)
    order = np.argsort(lots, kind="stable")
    kinds = [order[sides[order] != NO_SIDE], order[sides[order] == NO_SIDE]][: 2 - labelled_only]
    documents = np.sort(np.concatenate([k[sizes[k].cumsum() - sizes[k] / 2 < 1] for k in kinds]))
    sentences = np.flatnonzero(np.isin(of_sentence, documents) & (whole | ~corpus.is_echo))
    owner, tokens = (
        np.searchsorted(documents, of_sentence[sentences]),
        corpus.tokens.take(sentences),
    )

    fewest = 1 if whole or (is_steered and len(documents) < _FEW_DOCUMENTS) else 2
    features = counter.features(sentences, fewest)
    spread = once_each(sum_rows(features.counts, owner, len(documents))).sum(axis=0)
    features, spread = features.select(np.flatnonzero(spread >= fewest)), spread[spread >= fewest]
    words = Vocabulary.of(features.names, features.labels, counter.feature_set, corpus.language)
    if not words.is_plain.any():
        raise NothingToSplitError(
            "The answers share no words other than function words, so nothing can be learnt "
            "about their sides."
        )
    counts = sum_rows(features.counts, owner, len(documents))
    counts.sort_indices()
    known = (counts @ (words.is_evidence & words.is_basic & (spread > fewest))).sum()
    content = np.count_nonzero(~(tokens.is_stop_word | tokens.is_negation)[tokens.ids])
    named = corpus.respondents.groups
    codes = np.full(len(documents), -1) if named is None else named.codes[corpus.rows[documents]]
    return Sample(
        corpus=corpus,
        documents=documents,
        sides=sides[documents],
        is_brief=bool(np.median(lengths[documents]) <= _BRIEF_WORDS),
        sentences=sentences,
        tokens=tokens,
        owner=owner,
        by_sentence=features.counts,
        counts=counts,
        spread=spread,
        vocabulary=words,
        familiarity=float(known / max(content, 1)),
        groups=Groups(codes),
    )
