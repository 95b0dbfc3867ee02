"""Collapsed Gibbs sampling for 8 chains at once, one in each SIMD lane.

The chains weigh a token's topics together. Each then moves the token by itself, and renews only
the factors that the move has changed.
"""

from typing import Any, NamedTuple

import numpy as np

from tam.compiled import kernel
from tam.conditional import (
    add_log,
    all_weights,
    background_weight,
    emission,
    route_shares,
    topic_weight,
)
from tam.lanes import (
    NARROW,
    aligned_zeros,
    gather,
    get,
    in_registers,
    pick,
    prefetch,
    put,
    with_lane_numbers,
)
from tam.occurrences import Occurrences
from tam.priors import Priors
from tam.state import State

LANES = NARROW.n
floats, ints, next_uniform = NARROW.floats, NARROW.ints, NARROW.next_uniform
load, store = NARROW.load, NARROW.store
_PREFETCH_TOKENS, _PREFETCH_ROWS = 4, 32


class Scratch(NamedTuple):
    """The first three are [topic, A viewpoints + neutral + 2 routes]."""

    counts: np.ndarray  # the current word's tokens, and by route those of all words
    others: np.ndarray  # other words' tokens, plus the word prior of the whole vocabulary
    factors: np.ndarray  # the emissions, and the routes' shares
    cumulative: np.ndarray  # [topic]
    leanings: np.ndarray  # [viewpoint]: the current document's mixture
    to_neutral: np.ndarray  # one row: each chain's change to the neutral route


def new_scratch(n_topics: int, width: int) -> Scratch:
    shapes = *[(n_topics + 1, width + 2)] * 3, (n_topics,), (width,), (1,)
    return Scratch(*(aligned_zeros((*shape, LANES), np.float32) for shape in shapes))


@kernel
def visit(
    corpus: Occurrences,
    state: State,
    scratch: Scratch,
    priors: Priors,
    columns: tuple[int, ...],
    words: tuple[int, int],
    likelihood: np.ndarray,
) -> None:
    """As `few_topics.visit`."""
    width = len(columns)
    n_viewpoints, stride = width - 1, width + 2
    n_topics = len(state.totals) // width - 1
    document_rows = n_topics + width
    last_token = len(corpus.documents) - 1
    measuring = len(likelihood) > 0
    counts, others, factors, cumulative, leanings, to_neutral = scratch
    vocabulary_prior = priors.word * np.float32(len(corpus.word_starts) - 1)
    one, topics = np.float32(1), np.float32(n_topics)

    def add(array: np.ndarray, first: int, rows: Any, change: Any) -> None:
        places = with_lane_numbers(rows * LANES)
        for lane in range(LANES):
            at = first * LANES + pick(places, lane)
            put(array, at, get(array, at) + change)

    def move(token: int, topic: Any, viewpoint: Any, change: int) -> None:
        row = get(corpus.documents, token) * document_rows
        add(state.documents, row, topic, change)
        for each in range(n_viewpoints):
            at = row + n_topics + 1 + each
            store(state.documents, at, load(state.documents, at) + (viewpoint == each) * change)
        tops = with_lane_numbers(topic * (stride * LANES))
        places = tops + viewpoint * LANES
        store(to_neutral, 0, (viewpoint == n_viewpoints) * change)
        for lane in range(LANES):
            at = pick(places, lane)
            count = get(counts, at) + np.float32(change)
            put(counts, at, count)
            put(factors, at, emission(count, get(others, at), priors))
            if n_viewpoints:
                at = pick(tops, lane) + width * LANES
                opinion = get(counts, at) + (np.float32(change) - get(to_neutral, lane))
                neutral = get(counts, at + LANES) + get(to_neutral, lane)
                put(counts, at, opinion)
                put(counts, at + LANES, neutral)
                opinion, neutral = route_shares(
                    one, opinion + priors.opinion, neutral + priors.neutral
                )
                put(factors, at, opinion)
                put(factors, at + LANES, neutral)

    def take_out(token: int) -> None:
        old = load(state.tokens, token)
        topic = ints((old + 0.5) * (1 / width))
        move(token, topic, old - topic * width, -1)

    def word_given_topic(top: int, mixture: Any) -> Any:
        neutral = load(factors, top + n_viewpoints)
        if not n_viewpoints:
            return neutral
        opinion = load(factors, top) * mixture[0]
        for viewpoint in range(1, n_viewpoints):
            opinion = opinion + load(factors, top + viewpoint) * mixture[viewpoint]
        return opinion * load(factors, top + width) + neutral * load(factors, top + width + 1)

    for current in range(words[0], words[1]):
        first, end = corpus.word_starts[current], corpus.word_starts[current + 1]
        if first == end:
            continue
        for token in range(first, end):
            old = load(state.tokens, token)
            add(counts, 0, old + ints((old + 0.5) * (1 / width)) * 2, one)
        for topic in range(n_topics + 1):
            opinions, top = ints(0), topic * stride
            for viewpoint in range(width):
                at = topic * width + viewpoint
                total, count = load(state.totals, at), load(counts, top + viewpoint)
                rest = total - ints(count)
                store(state.totals, at, rest)
                store(others, top + viewpoint, rest + vocabulary_prior)
                store(factors, top + viewpoint, emission(count, rest + vocabulary_prior, priors))
                if viewpoint < n_viewpoints:
                    opinions = opinions + total
                elif n_viewpoints:
                    store(counts, top + width, opinions)
                    store(counts, top + width + 1, total)
                    shares = route_shares(one, opinions + priors.opinion, total + priors.neutral)
                    store(factors, top + width, shares[0])
                    store(factors, top + width + 1, shares[1])

        if not measuring:
            take_out(first)
        for token in range(first, end):
            document = get(corpus.documents, token)
            row = document * document_rows
            upcoming = get(corpus.documents, min(token + _PREFETCH_TOKENS, last_token))
            for at in range(0, min(document_rows + 1, _PREFETCH_ROWS), 2):
                prefetch(state.documents, (upcoming * document_rows + at) * LANES)
            prefetch(corpus.viewpoint_priors, upcoming * n_viewpoints)

            total = floats(0)
            for viewpoint in range(n_viewpoints):
                prior = get(corpus.viewpoint_priors, document * n_viewpoints + viewpoint)
                leaning = load(state.documents, row + n_topics + 1 + viewpoint) + prior
                store(leanings, viewpoint, leaning)
                total = total + leaning
            for viewpoint in range(n_viewpoints):
                store(leanings, viewpoint, load(leanings, viewpoint) / total)
            mixture = in_registers(leanings, columns)

            total, in_topics = floats(0), ints(0)
            for topic in range(n_topics):
                count = load(state.documents, row + topic)
                in_topics = in_topics + count
                weight = topic_weight(count, priors)
                total = total + weight * word_given_topic(topic * stride, mixture)
                store(cumulative, topic, total)
            count = load(state.documents, row + n_topics)
            weight = background_weight(count, in_topics, topics, priors)
            total = total + weight * word_given_topic(n_topics * stride, mixture)

            if measuring:
                store(cumulative, 0, total / all_weights(count, in_topics, topics, priors))
                for lane in range(likelihood.shape[1]):
                    add_log(likelihood, lane, get(cumulative, lane))
                continue

            # A draw is the number of cumulative sums that a threshold has reached.
            threshold, drawn, chosen = next_uniform(state.generators) * total, ints(0), ints(0)
            for topic in range(n_topics):
                drawn = drawn + (load(cumulative, topic) <= threshold)
            if n_viewpoints:
                tops, total = with_lane_numbers(drawn * (stride * LANES)), floats(0)
                share = gather(factors, width * LANES, tops)
                for viewpoint in range(n_viewpoints):
                    mass = gather(factors, viewpoint * LANES, tops) * mixture[viewpoint]
                    total = total + mass * share
                    store(leanings, viewpoint, total)
                neutral = gather(factors, n_viewpoints * LANES, tops)
                neutral = neutral * gather(factors, (width + 1) * LANES, tops)
                threshold = next_uniform(state.generators) * (total + neutral)
                for viewpoint in range(n_viewpoints):
                    chosen = chosen + (load(leanings, viewpoint) <= threshold)
            store(state.tokens, token, drawn * width + chosen)
            # The next token goes out first, since that need not wait for this one's draw.
            if token + 1 < end:
                take_out(token + 1)
            move(token, drawn, chosen, 1)

        for topic in range(n_topics + 1):
            for viewpoint in range(width):
                at, top = topic * width + viewpoint, topic * stride + viewpoint
                store(state.totals, at, load(state.totals, at) + ints(load(counts, top)))
                store(counts, top, 0)
