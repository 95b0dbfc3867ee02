"""All that words alone show of a contradiction: much the same words, and a negation in one text."""

import numpy as np

from dissoi.frame.reading import Reading
from dissoi.frame.space import dense, subject_words, unit
from features.language import Language
from features.tokens import Tokens, tokenize

_SAME_WORDS = 0.75  # the cosine of their sets of subject words


def is_negated(tokens: Tokens) -> np.ndarray:
    return tokens.without(~tokens.is_negation).lengths > 0


def denials(texts: list[str], examples: list[str], language: Language) -> np.ndarray:
    """Texts by examples: whether one denies the other."""
    tokens = tokenize([*texts, *examples], language)
    words, negated, n = unit(subject_words(tokens, language).counts), is_negated(tokens), len(texts)
    return (dense(words[:n] @ words[n:].T) >= _SAME_WORDS) & (negated[:n, None] != negated[n:])


def denied_lines(reading: Reading, examples: list[str]) -> np.ndarray:
    """Sentences by lines. Between two lines that deny each other, the negation alone decides."""
    language = reading.corpus.language
    differs = is_negated(reading.tokens)[:, None] != is_negated(tokenize(examples, language))
    has_rival = denials(examples, examples, language).any(axis=0)
    return denials(reading.texts, examples, language) | (differs & has_rival)
