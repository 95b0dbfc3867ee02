"""Tables that describe and score the topics of a fitted TAM. Topics count from 1 in them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.utils.validation import check_is_fitted

from dissoi.errors import InputError
from evaluation import topics as scores
from tam.estimates import most_relevant
from tam.model import TAM

_TOP_WORDS = 10


def score_topics(
    tam: TAM, counts: Any, vocabulary: Sequence[str] | None = None, n: int = _TOP_WORDS
) -> pd.DataFrame:
    """Each topic's stability, coherence and exclusivity, and with a `vocabulary` its words.

    Coherence is over the `n` top words, by the documents of `counts` that they share.
    """
    top = [tam.top_words(topic, n=n) for topic in range(tam.n_topics)]
    if np.shape(counts)[1] != tam.n_features_in_:
        raise InputError(f"The model has {tam.n_features_in_} features, not {np.shape(counts)[1]}.")
    table = {"topic": np.arange(tam.n_topics) + 1, "stability": tam.stability_}
    table |= _scores(top, counts, tam.estimates_.topic_words()[:-1])
    named = {} if vocabulary is None else {"words": [_listed(vocabulary, own) for own in top]}
    return pd.DataFrame(table | named)


def topic_shares(tam: TAM, groups: Any = None) -> pd.DataFrame:
    """Each topic's mean share of a group's documents, with Student's 95% interval.

    `groups` names each fitted document's group. By default that is its viewpoint, from 1. The
    interval covers the sampling of documents, and not the model's own doubt.
    """
    check_is_fitted(tam, "topics_")
    groups = tam.viewpoints_.argmax(axis=1) + 1 if groups is None else np.asarray(groups)
    if len(groups) != len(tam.topics_):
        raise InputError(f"Give a group for each of the {len(tam.topics_):,} fitted documents.")
    used = tam.mixtures_.topics.sum(axis=1) > 0
    shares = pd.DataFrame(tam.topics_[used], columns=pd.RangeIndex(1, tam.n_topics + 1))
    lines = shares.assign(side=groups[used]).melt("side", var_name="topic")
    table = lines.groupby(["topic", "side"])["value"].agg(documents="size", share="mean", se="sem")
    margin = stats.t.ppf(0.975, table["documents"] - 1) * table.pop("se")
    low, high = (table["share"] - margin).clip(0), (table["share"] + margin).clip(upper=1)
    return table.assign(low=low, high=high).reset_index().astype({"topic": int})


def score_restarts_topics(tam: TAM, counts: Any) -> pd.DataFrame:
    """The mean scores of the topics that each restart found from a random start."""
    found, frequencies = tam.topic_scouts_ or tam.restarts_, tam.estimates_.frequencies
    lines = []
    for words, tokens, sizes in zip(
        found.listed_words, found.listed_counts, found.topic_sizes, strict=True
    ):
        by_topic = np.zeros((tam.n_topics, len(frequencies)))
        np.put_along_axis(by_topic, words, tokens, axis=1)
        leading = by_topic.max(axis=0)
        top = [most_relevant(own, leading, frequencies, _TOP_WORDS) for own in by_topic]
        smoothed = sizes[:-1, None] + tam.priors_.word * len(frequencies)
        lines.append(
            pd.DataFrame(_scores(top, counts, (by_topic + tam.priors_.word) / smoothed)).mean()
        )
    perplexities = found.perplexities if found.perplexities.size else np.nan
    return pd.DataFrame(lines).assign(perplexity=perplexities)


def _scores(top: list[np.ndarray], counts: Any, topic_words: np.ndarray) -> dict[str, Any]:
    return {
        "npmi": scores.npmi(top, counts),
        "umass": scores.umass(top, counts),
        "exclusivity": scores.exclusivity(top, topic_words),
    }


def _listed(vocabulary: Sequence[str], columns: np.ndarray) -> str:
    return ", ".join(str(vocabulary[at]) for at in columns.tolist())
