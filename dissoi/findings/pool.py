"""The sentences that quotes are chosen from, and all that is known of each."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from dissoi.assignment import Assignment
from dissoi.corpus import Corpus
from dissoi.findings.meaning import Embedded, Meaning, embed_sentences, stems_in
from dissoi.findings.sampling import sample_sentences
from features.quotable import light_stems, standing
from features.vectors import fit_space, leanings, presence, topicality
from lexrank.comparative import ComparativeLexRank

_LEAST_QUESTION_WORDS = 4  # a shorter header is a column's name
_CONFIDENCE = 0.8
_LEANING, _LENGTH, _WALK = 0.6, 0.5, 0.2
_DAMPING = 0.15


@dataclass(frozen=True)
class Pool:
    """Arrays have an entry per sentence, in the corpus's order, but for `is_subject`."""

    meaning: Meaning
    sentences: np.ndarray
    documents: np.ndarray
    sides: np.ndarray
    weights: np.ndarray  # the people that the sentence's document stands for
    is_copied: np.ndarray
    words: sparse.csr_array  # the subject stems that it has
    is_subject: np.ndarray  # per stem: not light, a negation or part of the question
    vectors: np.ndarray
    centrality: np.ndarray  # its Comparative LexRank score over its side's mean
    leaning: np.ndarray  # from -1 to 1: how far its words mark its side, among that side's
    merit: np.ndarray  # how good a quote it is; 0 if it may not be quoted


def build_pool(
    corpus: Corpus,
    assignment: Assignment,
    eligible: np.ndarray,
    *,
    question: str | None,
    embeddings: str | None,
    seed: int,
) -> Pool:
    document_sides, n_sides = assignment.document_sides, len(assignment.names)
    drawn, weights = sample_sentences(
        corpus.sentences.document[eligible], document_sides, corpus.people(weighted=True), seed
    )
    sentences = eligible[drawn]
    documents = corpus.sentences.document[sentences]
    sides, tokens = document_sides[documents], corpus.tokens.take(sentences)

    words = presence(tokens)
    topical = topicality(words, sides, n_sides, stems_in(question or _question(corpus), corpus))
    light = _light(corpus)
    space = fit_space(words, topical, light)
    embedded = None
    if embeddings:
        embedded = Embedded(embeddings, sentences, embed_sentences(corpus, sentences, embeddings))
    meaning = Meaning(corpus, space, embedded)

    walk = ComparativeLexRank(damping=_DAMPING).fit(space.weigh(words), sides)
    scores = walk.scores_ + _DAMPING / len(sides)
    centrality = scores / _side_means(scores, sides)
    leaning = leanings(words, sides, topical) / tokens.lengths.clip(1) ** 0.2
    leaning -= _side_means(leaning, sides)
    leaning = np.tanh(leaning / (1.5 * np.sqrt(_side_means(leaning**2, sides)) + 1e-9))
    unusual_length = np.log(tokens.lengths.clip(1) / tokens.lengths.mean()) ** 2
    merit = centrality**_WALK * np.exp(_LEANING * leaning - _LENGTH * unusual_length)

    fitness = standing(
        [corpus.text_of(sentence) for sentence in sentences.tolist()],
        tokens.lengths,
        words @ (topical > 0.3),
        (sentences == 0) | (corpus.sentences.document[sentences - 1] != documents),
        corpus.language,
    )
    merit *= _unless_none_left(_is_sure(assignment, sentences, documents, sides), fitness, sides)
    is_subject = (topical > 0.3) & ~light
    return Pool(
        meaning,
        sentences,
        documents,
        sides,
        weights,
        corpus.people()[documents] > 1,
        words @ sparse.diags_array(is_subject.astype(np.float32), format="csr"),
        is_subject,
        meaning.vectors(sentences),
        centrality,
        leaning,
        merit,
    )


def _question(corpus: Corpus) -> str:
    headers = (corpus.responses.columns.get(option, "") for option in ("text", "side"))
    return " ".join(header for header in headers if len(header.split()) >= _LEAST_QUESTION_WORDS)


def _light(corpus: Corpus) -> np.ndarray:
    tokens, listed = corpus.tokens, set(light_stems(corpus.language))
    light = np.array([stem in listed for stem in tokens.stems], dtype=bool)
    light[tokens.stem_of_word[tokens.is_negation]] = True
    return light


def _side_means(values: np.ndarray, sides: np.ndarray) -> np.ndarray:
    return np.bincount(sides, values)[sides] / np.bincount(sides)[sides]


def _is_sure(
    assignment: Assignment, sentences: np.ndarray, documents: np.ndarray, sides: np.ndarray
) -> np.ndarray:
    sure = assignment.documents[documents, sides] >= _CONFIDENCE
    sure &= assignment.sentences[sentences].argmax(axis=1) == sides
    return sure | assignment.given[documents]


def _unless_none_left(sure: np.ndarray, fitness: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Both filters, less any that would leave a side with nothing to quote."""
    sure = sure | (_side_means(sure, sides) == 0)
    fitness = fitness * sure
    return np.where(_side_means(fitness, sides) > 0, fitness, sure)
