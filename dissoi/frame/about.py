"""`--about`: the sentences that speak of a subject."""

import numpy as np

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.frame import constants
from dissoi.models.encoder import Encoder
from features.tokens import tokenize


def speaking_of(
    about: str, corpus: Corpus, sentences: np.ndarray, encoder: Encoder | None
) -> np.ndarray:
    """Those with a word of the query or, if they are few enough to encode, with its meaning."""
    wanted = set(tokenize([about], corpus.language).to_lists(stem=True, stop_words=False)[0])
    tokens = corpus.tokens.take(sentences)
    is_wanted = np.array([stem in wanted for stem in tokens.stems])[tokens.stem_of_word]
    found = tokens.without(~is_wanted | tokens.is_stop_word).lengths > 0
    if encoder and len(tokens.ids) <= constants.MOST_WORDS:
        vectors = encoder.encode([about, *map(corpus.text_of, sentences.tolist())])
        found |= vectors[1:] @ vectors[0] >= constants.ON_SUBJECT
    if not found.any():
        raise InputError(f"No answer speaks of {about!r}. Try other words, or several.")
    return sentences[found]
