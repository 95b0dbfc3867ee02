"""All that words alone show of a contradiction: much the same words, and a negation in one text."""

import numpy as np

from dissoi.frame import constants
from dissoi.frame.reading import Reading
from dissoi.frame.space import subject_words
from features.language import Language
from features.matrices import unit
from features.tokens import Tokens, tokenize


def is_negated(tokens: Tokens) -> np.ndarray:
    return tokens.without(~tokens.is_negation).lengths > 0


def are_names(examples: list[str], language: Language) -> np.ndarray:
    """A word or two with no negation name a subject, and claim nothing that could be denied."""
    tokens = tokenize(examples, language)
    return (tokens.lengths <= constants.NAMING_WORDS) & ~is_negated(tokens)


def denials(texts: list[str], examples: list[str], language: Language) -> np.ndarray:
    """Texts by examples: whether one denies the other."""
    return _denials(tokenize(texts, language), tokenize(examples, language), language)


def denied_lines(reading: Reading, examples: list[str]) -> np.ndarray:
    """Sentences by lines. Between two lines that deny each other, the negation alone decides."""
    language = reading.corpus.language
    lines = tokenize(examples, language)
    differs = is_negated(reading.tokens)[:, None] != is_negated(lines)
    has_rival = _denials(lines, lines, language).any(axis=0)
    return _denials(reading.tokens, lines, language) | (differs & has_rival)


def _denials(ones: Tokens, others: Tokens, language: Language) -> np.ndarray:
    words, wanted = subject_words(ones, language), subject_words(others, language)
    aligned = words._replace(counts=unit(words.counts)).aligned_to(wanted.names)
    is_alike = (aligned @ unit(wanted.counts).T).toarray() >= constants.SAME_WORDS
    return is_alike & (is_negated(ones)[:, None] != is_negated(others))
