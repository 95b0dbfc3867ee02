"""Collapsed Gibbs sampling for 16 chains at once, one in each SIMD lane.

A token's state is `topic * (A + 1) + viewpoint`. Topic K stands for the background level and
viewpoint A for the neutral route: a draw that the word does not depend on is integrated out.
"""

from typing import NamedTuple

import numpy as np

from tam.compiled import kernel
from tam.lanes import LANES, floats, ints, load, next_uniform, prefetch, store
from tam.priors import Priors

_PREFETCH_TOKENS = 4
_NO_STATE = -1


class Tokens(NamedTuple):
    """The corpus, word by word: word w's tokens are `word_starts[w]` up to `word_starts[w + 1]`."""

    word_starts: np.ndarray
    documents: np.ndarray  # per token
    viewpoint_priors: np.ndarray  # float32 [document, viewpoint]


class State(NamedTuple):
    """Everything that 16 chains know. The last axis is the lane; counts are int32."""

    tokens: np.ndarray  # [token]: its state
    totals: np.ndarray  # [state]
    documents: np.ndarray  # [document, K topics + background + A viewpoints]
    generators: np.ndarray  # [4]


class Scratch(NamedTuple):
    """Working rows, per state unless noted."""

    word: np.ndarray  # int32: the current word's tokens
    others: np.ndarray  # all other words' tokens, plus the word prior of the whole vocabulary
    routes: np.ndarray  # [topic, 2]: other words' opinion and neutral tokens, plus their priors
    leanings: np.ndarray  # [viewpoint]: the current document's mixture
    cumulative: np.ndarray
    shares: np.ndarray  # [topic, 2]: the weight of its opinion and neutral routes


@kernel
def start(tokens: Tokens, state: State, leanings: np.ndarray, rows: np.ndarray) -> None:
    """Draw first states and count them.

    Level, route and topic are uniform. `leanings[document, viewpoint, lane]` holds the cumulative
    probabilities of the viewpoint; `rows` is room for two vectors of int32.
    """
    n_viewpoints = leanings.shape[1]
    n_topics = state.documents.shape[1] - n_viewpoints - 1
    for token in range(len(tokens.documents)):
        document = tokens.documents[token]
        topic = ints(next_uniform(state.generators) * (2 * n_topics))
        topic = topic + (n_topics <= topic) * (n_topics - topic)
        # The upper half of this range passes every viewpoint and so lands on the neutral route.
        draw = next_uniform(state.generators) * 2
        viewpoint = ints(0)
        for at in range(n_viewpoints):
            viewpoint = viewpoint + (load(leanings, document * n_viewpoints + at) <= draw)
        store(state.tokens, token, topic * (n_viewpoints + 1) + viewpoint)
        store(rows, 0, topic)
        store(rows, 1, viewpoint)
        for lane in range(LANES):
            state.totals[state.tokens[token, lane], lane] += 1
            state.documents[document, rows[0, lane], lane] += 1
            if rows[1, lane] < n_viewpoints:
                state.documents[document, n_topics + 1 + rows[1, lane], lane] += 1


@kernel
def visit(
    tokens: Tokens,
    state: State,
    scratch: Scratch,
    priors: Priors,
    viewpoints: tuple[int, ...],
    words: tuple[int, int],
    likelihood: np.ndarray,
) -> None:
    """Resample every token of a range of words.

    Given a non-empty `likelihood`, move nothing and add each lane's log-likelihood to its first
    row instead. `viewpoints` counts only by its length: a tuple's length is known when compiling,
    so the loops over viewpoints unroll.
    """
    n_viewpoints = len(viewpoints)
    width = n_viewpoints + 1
    n_states = len(state.totals)
    n_topics = n_states // width - 1
    document_rows = n_topics + width
    last_token = len(tokens.documents) - 1
    measuring = len(likelihood) > 0
    word, others, routes, leanings, cumulative, shares = scratch
    vocabulary_prior = priors.word * (len(tokens.word_starts) - 1)

    for current in range(words[0], words[1]):
        first, end = tokens.word_starts[current], tokens.word_starts[current + 1]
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
            document = tokens.documents[token]
            row = document * document_rows
            upcoming = tokens.documents[min(token + _PREFETCH_TOKENS, last_token)] * document_rows
            old = ints(_NO_STATE - width) if measuring else load(state.tokens, token)
            old_topic = ints((old + 0.5) * (1 / width))
            old_viewpoint = ints(_NO_STATE) if measuring else old - old_topic * width

            leaning_total = floats(0)
            for viewpoint in range(n_viewpoints):
                at = n_topics + 1 + viewpoint
                prefetch(state.documents, upcoming + at)
                count = load(state.documents, row + at) - (old_viewpoint == viewpoint)
                store(state.documents, row + at, count)
                leaning = count + tokens.viewpoint_priors[document, viewpoint]
                store(leanings, viewpoint, leaning)
                leaning_total = leaning_total + leaning
            for viewpoint in range(n_viewpoints):
                store(leanings, viewpoint, load(leanings, viewpoint) / leaning_total)

            in_topics = ints(0)
            topical_scale = normaliser = floats(0)
            for topic in range(n_topics + 1):
                prefetch(state.documents, upcoming + topic)
                count = load(state.documents, row + topic) - (old_topic == topic)
                store(state.documents, row + topic, count)
                if topic < n_topics:
                    in_topics = in_topics + count
                    weight = count + priors.topic
                else:
                    # The factor that all topics share divides the background instead.
                    topical = in_topics + priors.topical
                    topical_scale = (in_topics + n_topics * priors.topic) / topical
                    weight = (count + priors.background) * topical_scale
                    normaliser = topical + count + priors.background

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
                weight = weight / (opinion + neutral)
                store(shares, 2 * topic, opinion * weight)
                store(shares, 2 * topic + 1, neutral * weight)

            # A loop of its own: in one long chain of operations, the processor overlaps too few.
            total = floats(0)
            for topic in range(n_topics + 1):
                opinion, neutral = load(shares, 2 * topic), load(shares, 2 * topic + 1)
                before, within = total, floats(0)
                for viewpoint in range(width):
                    at = topic * width + viewpoint
                    own = floats(load(word, at))
                    emission = (own + priors.word) / (own + load(others, at))
                    if viewpoint < n_viewpoints:
                        mass = emission * (opinion * load(leanings, viewpoint))
                    else:
                        mass = emission * neutral
                    within = mass if viewpoint == 0 else within + mass
                    total = before + within
                    store(cumulative, at, total)

            if measuring:
                store(cumulative, 0, total / (topical_scale * normaliser))
                for lane in range(LANES):
                    likelihood[1, lane] *= cumulative[0, lane]
                    if likelihood[1, lane] < 1e-200:
                        likelihood[0, lane] += np.log(likelihood[1, lane])
                        likelihood[1, lane] = 1.0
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
