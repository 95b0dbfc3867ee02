"""Collapsed Gibbs sampling for one chain, with a topic in each SIMD lane.

Topics lie on shelves of 8, and the background on one more. A token changes the factors of two
shelves at most, so the others are kept from the token before.

The state differs in shape: `totals` is [shelf, A viewpoints + neutral, lane], and a token holds
its position in that. `documents` is float32 [document, shelf, lane], and goes on past the
background's shelf with the counts of each viewpoint and of the neutral route.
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
from tam.lanes import NARROW, aligned_zeros, count_up_to, get, pick, prefetch, put, running_sums
from tam.occurrences import Occurrences
from tam.priors import Priors
from tam.state import State

LANES = NARROW.n
floats, ints, next_uniform = NARROW.floats, NARROW.ints, NARROW.next_uniform
load_from, store_from = NARROW.load_from, NARROW.store_from
_PREFETCH_TOKENS = 4


class Scratch(NamedTuple):
    n_topics: int
    factors: np.ndarray  # [shelf, 3 (A + 1) + 3 rows, lane]: see `visit`
    leanings: np.ndarray  # [viewpoint]: the current document's mixture
    padding: np.ndarray  # [shelf, lane]: infinite where there is no topic, and else 0
    unit: np.ndarray  # zeros around a single 1, which a shifted read puts in any lane


def new_scratch(n_topics: int, width: int) -> Scratch:
    n_shelves = -(-n_topics // LANES) + 1
    shapes = (n_shelves, 3 * width + 3), (width,), (n_shelves,), (2 * width,)
    scratch = Scratch(n_topics, *(aligned_zeros((*shape, LANES), np.float32) for shape in shapes))
    scratch.padding.flat[n_topics:] = np.inf
    scratch.padding[-1, 0], scratch.unit[width, 0] = 0, 1
    return scratch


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
    n_viewpoints = width - 1
    n_topics, factors, leanings, padding, unit = scratch
    n_shelves, document_size = len(padding), state.documents.shape[1] * LANES
    first_viewpoint = n_shelves * LANES
    last_token = len(corpus.documents) - 1
    measuring = len(likelihood) > 0
    vocabulary_prior = priors.word * np.float32(len(corpus.word_starts) - 1)
    zero, one, topics = np.float32(0), np.float32(1), np.float32(n_topics)
    # Where a shelf's rows start. By viewpoint: the current word's tokens, other words' tokens,
    # and route share × emission. Then other words' tokens by route, and each lane's mass so far.
    cells = width * LANES
    own, others, products, routes = 0, cells, 2 * cells, 3 * cells
    cumulative, size = routes + 2 * LANES, routes + 3 * LANES
    background = (n_shelves - 1) * size

    def refresh(top: int, cell: int, change: Any) -> None:
        """Add `change` to one of the current word's counts, and renew its shelf's products."""
        opinion = load_from(factors, top + routes)
        neutral = load_from(factors, top + routes + LANES)
        for viewpoint in range(width):
            at = viewpoint * LANES
            count = load_from(factors, top + own + at) + change * load_from(unit, cells + at - cell)
            store_from(factors, top + own + at, count)
            if viewpoint < n_viewpoints:
                opinion = opinion + count
            else:
                neutral = neutral + count
        opinion, neutral = route_shares(one, opinion, neutral)
        for viewpoint in range(width):
            at = top + viewpoint * LANES
            product = emission(
                load_from(factors, at + own), load_from(factors, at + others), priors
            )
            if n_viewpoints:
                product = product * (opinion if viewpoint < n_viewpoints else neutral)
            store_from(factors, at + products, product)

    def move(token: int, shelf: int, viewpoint: int, lane: int, change: Any) -> None:
        refresh(shelf * size, viewpoint * LANES + lane, change)
        row = get(corpus.documents, token) * document_size
        # A whole shelf, since reading one soon after a single number was written to it is slow.
        at, step = row + shelf * LANES, change * load_from(unit, cells - lane)
        store_from(state.documents, at, load_from(state.documents, at) + step)
        at = row + first_viewpoint + viewpoint
        put(state.documents, at, get(state.documents, at) + change)

    def take_out(token: int) -> None:
        place = get(state.tokens, token)
        move(token, place // cells, place % cells // LANES, place % LANES, -one)

    def word_given_topic(read: Any, top: int) -> Any:
        mass = read(factors, top + products + n_viewpoints * LANES)
        for viewpoint in range(n_viewpoints):
            product = read(factors, top + products + viewpoint * LANES)
            mass = mass + product * get(leanings, viewpoint)
        return mass

    for current in range(words[0], words[1]):
        first, end = corpus.word_starts[current], corpus.word_starts[current + 1]
        if first == end:
            continue
        for token in range(first, end):
            place = get(state.tokens, token)
            at = place // cells * size + own + place % cells
            put(factors, at, get(factors, at) + one)
        for shelf in range(n_shelves):
            top = shelf * size
            store_from(factors, top + routes, priors.opinion)
            store_from(factors, top + routes + LANES, priors.neutral)
            for viewpoint in range(width):
                at, totals = top + viewpoint * LANES, shelf * cells + viewpoint * LANES
                rest = load_from(state.totals, totals) - ints(load_from(factors, at + own))
                store_from(state.totals, totals, rest)
                unused = load_from(padding, shelf * LANES)
                store_from(factors, at + others, rest + vocabulary_prior + unused)
                route = top + routes + (viewpoint == n_viewpoints) * LANES
                store_from(factors, route, load_from(factors, route) + rest)
            refresh(top, 0, zero)

        if not measuring:
            take_out(first)
        for token in range(first, end):
            document = get(corpus.documents, token)
            row = document * document_size
            upcoming = get(corpus.documents, min(token + _PREFETCH_TOKENS, last_token))
            for at in range(0, document_size + LANES, 2 * LANES):
                prefetch(state.documents, upcoming * document_size + at)
            prefetch(corpus.viewpoint_priors, upcoming * n_viewpoints)

            total, length = zero, get(state.documents, row + first_viewpoint + n_viewpoints)
            for viewpoint in range(n_viewpoints):
                count = get(state.documents, row + first_viewpoint + viewpoint)
                leaning = count + get(corpus.viewpoint_priors, document * n_viewpoints + viewpoint)
                put(leanings, viewpoint, leaning)
                total, length = total + leaning, length + count
            for viewpoint in range(n_viewpoints):
                put(leanings, viewpoint, get(leanings, viewpoint) / total)

            weights = topic_weight(load_from(state.documents, row), priors)
            masses = weights * word_given_topic(load_from, 0)
            for shelf in range(1, n_shelves - 1):
                store_from(factors, (shelf - 1) * size + cumulative, masses)
                weights = topic_weight(load_from(state.documents, row + shelf * LANES), priors)
                masses = masses + weights * word_given_topic(load_from, shelf * size)
            sums = running_sums(masses)
            count = get(state.documents, row + first_viewpoint - LANES)
            weight = background_weight(count, length - count, topics, priors)
            total = pick(sums, LANES - 1) + weight * word_given_topic(get, background)
            if measuring:
                add_log(likelihood, 0, total / all_weights(count, length - count, topics, priors))
                continue

            # Three draws: a lane, or past them all the background; its shelf; the viewpoint.
            uniforms = next_uniform(state.generators)
            lane = count_up_to(sums, pick(uniforms, 0) * total)
            shelf, lane = lane // LANES * (n_shelves - 1), lane % LANES
            if n_shelves > 2:
                thresholds, passed = masses * pick(uniforms, 1), ints(0)
                for at in range(n_shelves - 2):
                    passed = passed + (load_from(factors, at * size + cumulative) <= thresholds)
                shelf = max(shelf, pick(passed, lane))
            top = shelf * size + lane
            threshold, chosen, total = word_given_topic(get, top) * pick(uniforms, 2), 0, zero
            for viewpoint in range(n_viewpoints):
                total += get(factors, top + products + viewpoint * LANES) * get(leanings, viewpoint)
                chosen += total <= threshold
            put(state.tokens, token, shelf * cells + chosen * LANES + lane)
            # The next token goes out first, since that need not wait for this one's draw.
            if token + 1 < end:
                take_out(token + 1)
            move(token, shelf, chosen, lane, one)

        for shelf in range(n_shelves):
            for viewpoint in range(width):
                at, totals = shelf * size + viewpoint * LANES, shelf * cells + viewpoint * LANES
                count = ints(load_from(factors, at + own))
                store_from(state.totals, totals, load_from(state.totals, totals) + count)
                store_from(factors, at + own, 0)
