"""Nine ways to compare a summary with its input (Louis and Nenkova 2009), from word counts.

Every sum runs over the summary's words only; the rest of the input enters by totals per input.
Logarithms are to base 2.
"""

import numpy as np
from scipy import sparse, special

SMOOTHING = 0.0005
TOPIC_CUTOFF = 10.83  # chi-squared with one degree of freedom at p = 0.001


def topic_words(sources: sparse.csr_array, background: np.ndarray) -> np.ndarray:
    """For each stored count, whether the log-likelihood test finds the word typical of its source.

    `background` counts each word over a corpus that includes the sources.
    """
    size = np.repeat(sources.sum(axis=1), np.diff(sources.indptr)).astype(float)
    here, everywhere, total = sources.data, background[sources.indices], background.sum()

    def fit(hits: np.ndarray, trials: np.ndarray) -> np.ndarray:
        return special.entr(trials) - special.entr(hits) - special.entr(trials - hits)

    ratio = 2 * (fit(here, size) + fit(everywhere - here, total - size) - fit(everywhere, total))
    return (ratio > TOPIC_CUTOFF) & (here * total > everywhere * size)


def reference_free(
    summaries: sparse.csr_array, documents: sparse.csr_array, source_of: np.ndarray
) -> dict[str, np.ndarray]:
    """Score each summary against the row `source_of` gives it among `documents`.

    The other documents are its background, for idf and for topic words. NaN marks what is not
    defined: topic measures of a source without topic words; KL and likelihoods of an empty summary.
    """
    documents, summaries = documents.astype(float), summaries.astype(float)
    documents.sum_duplicates()
    summaries.sum_duplicates()
    n_documents, n_words = documents.shape
    document = np.repeat(np.arange(n_documents), np.diff(documents.indptr))
    summary = np.repeat(np.arange(len(source_of)), np.diff(summaries.indptr))

    def over_source(values: np.ndarray) -> np.ndarray:
        return np.bincount(document, values, n_documents)[source_of]

    def over_summary(values: np.ndarray) -> np.ndarray:
        return np.bincount(summary, values, len(source_of))

    source_size, size = over_source(documents.data), over_summary(summaries.data)
    if not source_size.all():
        raise ValueError(f"The source of summary {source_size.argmin() + 1} has no content words.")
    keys = document * n_words + documents.indices
    wanted = source_of[summary] * n_words + summaries.indices
    entry = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    shared = keys[entry] == wanted
    # Per word of a summary: its count there, and in the source.
    count, source_count = summaries.data, documents.data[entry] * shared

    p, q = source_count / source_size[summary], count / size[summary]
    overlap = special.entr(p) + special.entr(q) - special.entr(p + q)
    js = 1 - over_summary(overlap) / (2 * np.log(2))

    vocabulary = over_source(np.ones(len(keys))) + over_summary(~shared)
    source_mass, mass = source_size + SMOOTHING * vocabulary, size + SMOOTHING * vocabulary
    everything, theirs, ours = (c + SMOOTHING for c in (documents.data, source_count, count))
    lift, their_lift, our_lift = (np.log2(c / SMOOTHING) for c in (everything, theirs, ours))
    rescale = np.log2(mass / source_mass)
    forward = over_source(everything * lift) - over_summary(theirs * our_lift)
    backward = over_summary(ours * our_lift - count * their_lift) - SMOOTHING * over_source(lift)
    unigram = over_summary(count * np.log2(theirs / source_mass[summary]))
    orderings = special.gammaln(size + 1) - over_summary(special.gammaln(count + 1))
    has_words = np.where(size > 0, 1, np.nan)

    idf = 1 + np.log((1 + n_documents) / (1 + np.bincount(documents.indices, minlength=n_words)))
    source_weight, weight = documents.data * idf[documents.indices], count * idf[summaries.indices]

    def cosine(kept: np.ndarray) -> np.ndarray:
        vector = source_weight * kept
        norms = np.sqrt(over_source(vector**2) * over_summary(weight**2))
        return _share(over_summary(vector[entry] * shared * weight), norms)

    is_topic = topic_words(documents, documents.sum(axis=0))
    on_topic = is_topic[entry] & shared
    has_topics = np.where(over_source(is_topic) > 0, 1, np.nan)
    return {
        "js": np.clip(js, 0, 1),
        "kl_input_summary": np.maximum(forward / source_mass + rescale, 0) * has_words,
        "kl_summary_input": np.maximum(backward / mass - rescale, 0) * has_words,
        "cosine": cosine(np.ones(len(keys))),
        "unigram_likelihood": unigram * has_words,
        "multinomial_likelihood": (unigram + orderings / np.log(2)) * has_words,
        "topic_coverage": _share(over_summary(on_topic), over_source(is_topic)) * has_topics,
        "topic_density": _share(over_summary(count * on_topic), size) * has_topics,
        "topic_cosine": cosine(is_topic) * has_topics,
    }


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, 1)
