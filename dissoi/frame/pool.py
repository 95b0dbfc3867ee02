"""The sentences that quotes are chosen from, and all that is known of each."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from dissoi.answers.assignment import Assignment
from dissoi.answers.corpus import Corpus
from dissoi.answers.sampling import sample_sentences
from dissoi.frame.meaning import Embedded, Meaning, embed_sentences, stems_in
from features.cues import light_stems
from features.language import Language
from features.names import capitalised, names_among
from features.quotable import standing
from features.tokens import Tokens
from features.vectors import fit_space, leanings, presence, topicality
from lexrank.comparative import ComparativeLexRank

_LEAST_QUESTION_WORDS = 4  # a shorter header is a column's name
_CONFIDENCE = 0.8
_LEANING, _LENGTH, _WALK = 0.7, 0.5, 0.1  # how much each counts towards a quote's merit
_PAIR_LEANING, _PAIR_LENGTH, _PAIR_WALK = 0.4, 0.5, 0.4
_LEANING_LENGTH, _LEAST_PAIR_LEANING = 0.2, -0.3
_SUBJECT = 0.3  # the least topicality of a word that is not the question's
_DAMPING = 0.15
_CHORUS_PEOPLE, _CHORUS_SHARE = 4, 0.05


@dataclass(frozen=True)
class Pool:
    """Arrays have an entry per sentence, in the corpus's order."""

    meaning: Meaning
    sentences: np.ndarray
    documents: np.ndarray
    sides: np.ndarray
    weights: np.ndarray  # the people that the sentence's document stands for
    is_copied: np.ndarray
    large_letters: np.ndarray  # not per sentence: the documents that are large campaigns
    words: sparse.csr_array  # its stems, less light words, negations and the question's
    capitals: dict[str, str]  # the usual spelling of words that have a capital
    vectors: np.ndarray
    centrality: np.ndarray  # its Comparative LexRank score over its side's mean
    merit: np.ndarray  # how good a quote it is; 0 if it may not be quoted
    pair_merit: np.ndarray  # the same, as half of a pair
    distinctness: float  # the share of sentences whose words point to their own side


def build_pool(
    corpus: Corpus,
    assignment: Assignment,
    eligible: np.ndarray,
    *,
    question: str | None,
    embeddings: str | None,
    seed: int,
) -> Pool:
    document_sides = assignment.document_sides
    drawn, weights = sample_sentences(
        corpus.sentences.document[eligible], document_sides, corpus.people(weighted=True), seed
    )
    sentences = eligible[drawn]
    documents = corpus.sentences.document[sentences]
    sides, tokens = document_sides[documents], corpus.tokens.take(sentences)

    texts = [corpus.text_of(sentence) for sentence in sentences.tolist()]
    words, capitals = presence(tokens), capitalised(texts)
    is_name = _names(tokens, capitals, corpus.language)
    topical = topicality(words, sides, stems_in(question or _question(corpus), corpus), is_name)
    light = _light(corpus)
    space = fit_space(words, topical, light | is_name)
    embedded = None
    if embeddings:
        embedded = Embedded(embeddings, sentences, embed_sentences(corpus, sentences, embeddings))
    meaning = Meaning(corpus, space, embedded)

    walk = ComparativeLexRank(damping=_DAMPING).fit(space.weigh(words), sides)
    centrality = walk.scores_ + _DAMPING / len(sides)
    centrality /= _side_means(centrality, sides)
    lengths = tokens.lengths
    odds = leanings(words, sides, topical)
    leaning = _standardised(odds / lengths**_LEANING_LENGTH, sides)
    log_length = np.log(lengths / lengths.mean())
    merit = centrality**_WALK * np.exp(_LEANING * leaning - _LENGTH * log_length**2)

    is_subject = (topical > _SUBJECT) & ~light
    opens_text = (sentences == 0) | (corpus.sentences.document[sentences - 1] != documents)
    beyond_question, on_subject = words @ (topical > _SUBJECT), words @ is_subject
    fitness = standing(texts, lengths, beyond_question, on_subject, opens_text, corpus.language)
    is_brief = opens_text & (np.bincount(documents)[documents] == 1) & (lengths < np.mean(lengths))
    chorus = _said_by_many(is_brief & (on_subject > 0), words, sides, weights)
    # They must beat any longer sentence with the same word, or that would claim their people.
    merit[chorus], fitness[chorus] = 2 * merit.max(), 1
    is_copied = corpus.people()[documents] > 1
    # Any sentence of a form letter speaks for all who sent it, so the one that says most should.
    merit[is_copied] *= _share_of_most(on_subject * fitness + 0.5, documents)[is_copied] ** 2
    merit *= _unless_none_left(_is_sure(assignment, sentences, documents, sides), fitness, sides)

    # A pair's halves resemble each other, so each must show its side all the more plainly.
    pair_merit = (
        merit * centrality**_PAIR_WALK * np.exp(_PAIR_LEANING * leaning + _PAIR_LENGTH * log_length)
    )
    pair_merit *= (leaning > _LEAST_PAIR_LEANING) * np.bincount(sides)[sides] / len(sides)
    letters = [campaign.row for campaign in corpus.campaigns]
    return Pool(
        meaning,
        sentences,
        documents,
        sides,
        weights,
        is_copied,
        np.intersect1d(corpus.weighty(), corpus.document_of_row[letters]),
        words @ sparse.diags_array(is_subject.astype(np.float32), format="csr"),
        capitals,
        meaning.vectors(sentences),
        centrality,
        merit,
        pair_merit,
        float(np.average(np.sign(odds), weights=1 / np.bincount(sides)[sides]) + 1) / 2,
    )


def _question(corpus: Corpus) -> str:
    headers = (corpus.responses.columns.get(option, "") for option in ("text", "side"))
    return " ".join(header for header in headers if len(header.split()) >= _LEAST_QUESTION_WORDS)


def _light(corpus: Corpus) -> np.ndarray:
    tokens, listed = corpus.tokens, set(light_stems(corpus.language))
    light = np.array([stem in listed for stem in tokens.stems], dtype=bool)
    light[tokens.stem_of_word[tokens.is_negation]] = True
    return light


def _names(tokens: Tokens, capitals: dict[str, str], language: Language) -> np.ndarray:
    """Per stem, whether it is mostly used as a name."""
    uses = np.bincount(tokens.ids, minlength=len(tokens.words))
    votes = np.where(names_among(tokens.words, capitals, language), uses, -uses)
    return np.bincount(tokens.stem_of_word, votes, len(tokens.stems)) > 0


def _said_by_many(
    among: np.ndarray, words: sparse.csr_array, sides: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Answers such as "Too expensive", which are a point once enough people give them."""
    wording = words @ np.random.default_rng(0).random(words.shape[1]) + sides
    _, kind = np.unique(wording, return_inverse=True)
    people = np.bincount(kind, weights * among)[kind]
    enough = np.maximum(
        _CHORUS_PEOPLE * np.median(weights), _CHORUS_SHARE * np.bincount(sides, weights)
    )
    return among & (people >= enough[sides])


def _side_means(values: np.ndarray, sides: np.ndarray) -> np.ndarray:
    return np.bincount(sides, values)[sides] / np.bincount(sides)[sides]


def _share_of_most(values: np.ndarray, documents: np.ndarray) -> np.ndarray:
    most = np.zeros(documents.max() + 1)
    np.maximum.at(most, documents, values)
    return values / most[documents]


def _standardised(values: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """From -1 to 1 about the mean of its side."""
    values = values - _side_means(values, sides)
    return np.tanh(values / (1.5 * np.sqrt(_side_means(values**2, sides)) + 1e-9))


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
