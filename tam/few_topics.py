"""Collapsed Gibbs sampling for 16 chains at once, one in each SIMD lane.

Every state is weighed anew for each token, in vector operations alone. While the states are few,
that beats keeping track of what has changed.
"""

from typing import NamedTuple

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
from tam.lanes import WIDE, aligned_zeros, get, prefetch
from tam.occurrences import Occurrences
from tam.priors import Priors
from tam.state import State

LANES = WIDE.n
floats, ints, next_uniform = WIDE.floats, WIDE.ints, WIDE.next_uniform
load, store = WIDE.load, WIDE.store
_PREFETCH_TOKENS = 4
_NO_STATE = -1


class Scratch(NamedTuple):
    """Working rows, per state unless noted."""

    word: np.ndarray  # int32: the current word's tokens
    others: np.ndarray  # all other words' tokens, plus the word prior of the whole vocabulary
    routes: np.ndarray  # [topic, 2]: other words' opinion and neutral tokens, plus their priors
    leanings: np.ndarray  # [viewpoint]: the current document's mixture
    cumulative: np.ndarray
    shares: np.ndarray  # [topic, 2]: the weight of its opinion and neutral routes


def new_scratch(n_topics: int, width: int) -> Scratch:
    shape = ((n_topics + 1) * max(width, 2), LANES)
    return Scratch(
        aligned_zeros(shape, np.int32), *(aligned_zeros(shape, np.float32) for _ in range(5))
    )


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
    """Resample every token of a range of words.

    Given a non-empty `likelihood`, move nothing and add each lane's log-likelihood to its first
    row instead. `columns` counts only by its length, A + 1: a tuple's length is known when
    compiling, so the loops over viewpoints unroll.
    """
    width = len(columns)
    n_viewpoints = width - 1
    n_states = len(state.totals)
    n_topics = n_states // width - 1
    document_rows = n_topics + width
    last_token = len(corpus.documents) - 1
    measuring = len(likelihood) > 0
    word, others, routes, leanings, cumulative, shares = scratch
    vocabulary_prior = priors.word * np.float32(len(corpus.word_starts) - 1)
    topics = np.float32(n_topics)

    for current in range(words[0], words[1]):
        first, end = corpus.word_starts[current], corpus.word_starts[current + 1]
        for at in range(n_states):
            store(word, at, 0)
        for token in range(first, end):
            for lane in range(LANES):
                word[state.tokens[token, lane], lane] += 1

        # Other words' counts cannot change meanwhile, so a token updates only the word's own.
        for topic in range(n_topics + 1):
            opinions = ints(0)
            for viewpoint in range(width):
                at = topic * width + viewpoint
                rest = load(state.totals, at) - load(word, at)
                store(state.totals, at, rest)
                store(others, at, rest + vocabulary_prior)
                if viewpoint < n_viewpoints:
                    opinions = opinions + rest
                else:
                    store(routes, 2 * topic, opinions + priors.opinion)
                    store(routes, 2 * topic + 1, rest + priors.neutral)

        # A token is added to the word's counts in the same pass that removes the next one.
        drawn = ints(_NO_STATE)
        for token in range(first, end):
            document = corpus.documents[token]
            row = document * document_rows
            upcoming = corpus.documents[min(token + _PREFETCH_TOKENS, last_token)]
            prefetch(corpus.viewpoint_priors, upcoming * n_viewpoints)
            upcoming *= document_rows
            old = ints(_NO_STATE - width) if measuring else load(state.tokens, token)
            old_topic = ints((old + 0.5) * (1 / width))
            old_viewpoint = ints(_NO_STATE) if measuring else old - old_topic * width

            leaning_total = floats(0)
            for viewpoint in range(n_viewpoints):
                at = n_topics + 1 + viewpoint
                prefetch(state.documents, (upcoming + at) * LANES)
                count = load(state.documents, row + at) - (old_viewpoint == viewpoint)
                store(state.documents, row + at, count)
                leaning = count + corpus.viewpoint_priors[document, viewpoint]
                store(leanings, viewpoint, leaning)
                leaning_total = leaning_total + leaning
            for viewpoint in range(n_viewpoints):
                store(leanings, viewpoint, load(leanings, viewpoint) / leaning_total)

            in_topics = ints(0)
            for topic in range(n_topics + 1):
                prefetch(state.documents, (upcoming + topic) * LANES)
                count = load(state.documents, row + topic) - (old_topic == topic)
                store(state.documents, row + topic, count)
                if topic < n_topics:
                    in_topics = in_topics + count
                    weight = topic_weight(count, priors)
                else:
                    weight = background_weight(count, in_topics, topics, priors)

                opinion = load(routes, 2 * topic)
                neutral = load(routes, 2 * topic + 1)
                for viewpoint in range(width):
                    at = topic * width + viewpoint
                    count = load(word, at) - (old == at) + (drawn == at)
                    store(word, at, count)
                    if viewpoint < n_viewpoints:
                        opinion = opinion + count
                    else:
                        neutral = neutral + count
                opinion, neutral = route_shares(weight, opinion, neutral)
                store(shares, 2 * topic, opinion)
                store(shares, 2 * topic + 1, neutral if n_viewpoints else weight)

            # A loop of its own: in one long chain of operations, the processor overlaps too few.
            total = floats(0)
            for topic in range(n_topics + 1):
                opinion, neutral = load(shares, 2 * topic), load(shares, 2 * topic + 1)
                before, within = total, floats(0)
                for viewpoint in range(width):
                    at = topic * width + viewpoint
                    mass = emission(floats(load(word, at)), load(others, at), priors)
                    if viewpoint < n_viewpoints:
                        mass = mass * (opinion * load(leanings, viewpoint))
                    else:
                        mass = mass * neutral
                    within = mass if viewpoint == 0 else within + mass
                    total = before + within
                    store(cumulative, at, total)

            if measuring:
                count = load(state.documents, row + n_topics)
                store(cumulative, 0, total / all_weights(count, in_topics, topics, priors))
                for lane in range(likelihood.shape[1]):
                    add_log(likelihood, lane, get(cumulative, lane))
                continue

            # The state is the number of cumulative sums that the threshold has reached.
            store(cumulative, n_states - 1, np.inf)
            threshold = next_uniform(state.generators) * total
            drawn = ints(0)
            for topic in range(n_topics + 1):
                passed = ints(0)
                for viewpoint in range(width):
                    passed = passed + (load(cumulative, topic * width + viewpoint) <= threshold)
                drawn = drawn + passed
            store(state.tokens, token, drawn)

            new_topic = ints((drawn + 0.5) * (1 / width))
            new_viewpoint = drawn - new_topic * width
            for topic in range(n_topics + 1):
                at = row + topic
                store(state.documents, at, load(state.documents, at) + (new_topic == topic))
            for viewpoint in range(n_viewpoints):
                at = row + n_topics + 1 + viewpoint
                store(state.documents, at, load(state.documents, at) + (new_viewpoint == viewpoint))

        for at in range(n_states):
            store(state.totals, at, load(state.totals, at) + load(word, at) + (drawn == at))
