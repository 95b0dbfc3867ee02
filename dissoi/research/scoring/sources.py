"""Summaries against what they summarize, with no reference."""

import zlib
from collections.abc import Iterable

import numpy as np

from dissoi.answers.corpus import language_of
from dissoi.errors import InputError, blamed_on_input
from dissoi.research.scoring.scores import Scores, as_texts, unmarked
from dissoi.signature import sign
from evaluation.reference_free import SMOOTHING, TOPIC_CUTOFF, reference_free
from features.matrices import word_features
from features.tokens import tokenize


def score_reference_free(
    summaries: str | Iterable[str],
    sources: str | Iterable[str],
    *,
    background: Iterable[str] = (),
    language: str | None = None,
) -> Scores:
    """Nine measures on stems without stop words: the means, and `rows` per summary.

    `sources` is one text for all summaries, or one for each. Idf and topic words come from the
    distinct sources together with the texts in `background`.
    """
    offered = as_texts(summaries, "summary")
    inputs = [sources] * len(offered) if isinstance(sources, str) else as_texts(sources, "source")
    if len(inputs) != len(offered) or not offered:
        raise InputError(f"Give one source for each summary, not {len(inputs)} for {len(offered)}.")
    documents = sorted({*inputs, *as_texts(background, "background text")})
    position = {text: at for at, text in enumerate(documents)}
    chosen = language_of(documents, language)
    tokens = tokenize(unmarked(documents + offered), chosen)
    counts = word_features(tokens, stop_words=False).counts
    with blamed_on_input():
        source_of = np.array([position[text] for text in inputs])
        rows = reference_free(counts[len(documents) :], counts[: len(documents)], source_of)
    notes = []
    if n_plain := np.isnan(rows["topic_cosine"]).sum():
        notes.append(
            f"Summaries whose source has no topic words, and so no topic scores: {n_plain}. "
            "A larger background helps to find them."
        )
    if n_empty := np.isnan(rows["unigram_likelihood"]).sum():
        notes.append(f"Summaries with no content words, and so no KL or likelihood: {n_empty}.")
    means = {
        name: np.nan if np.isnan(values).all() else float(np.nanmean(values))
        for name, values in rows.items()
    }
    checksum = zlib.crc32(" ".join(" ".join(documents).split()).encode())
    signature = sign(
        "reference-free",
        language=chosen.code,
        smoothing=SMOOTHING,
        topic_cutoff=TOPIC_CUTOFF,
        background=f"{len(documents)}-{checksum:08x}",
    )
    return Scores(means, signature, rows, notes)
