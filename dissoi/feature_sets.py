"""The values of `--features`: from a corpus to counts per sentence."""

from pathlib import Path

from dissoi.corpus import Corpus
from dissoi.errors import InputError
from dissoi.progress import Progress, silent
from features.matrices import Features, ngram_features, word_features

WORD_SETS = ("words", "words-nostop", "ngrams")
TUPLE_SETS = tuple(
    f"{shape}-tuples{variant}"
    for shape in ("full", "split")
    for variant in ("", "-neg", "-neg-pol", "-gen")
)
FEATURE_SETS = (*WORD_SETS, *TUPLE_SETS)


def sentence_features(
    corpus: Corpus,
    name: str,
    *,
    parses: str | Path | None = None,
    lexicon: str | Path | None = None,
    min_count: int = 1,
    progress: Progress = silent,
) -> Features:
    """One row per sentence of the corpus. Features rarer than `min_count` may be left out."""
    if name not in FEATURE_SETS:
        raise InputError(f"Unknown feature set {name!r}. Use one of: {', '.join(FEATURE_SETS)}.")
    if name == "ngrams":
        return ngram_features(corpus.tokens, min_count=min_count)
    if name in WORD_SETS:
        return word_features(corpus.tokens, stop_words=name == "words")
    raise NotImplementedError(name)
