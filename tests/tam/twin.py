"""The model written straight from the paper's generative story, slowly."""

from collections import Counter, defaultdict
from itertools import product
from math import exp, lgamma, log

import numpy as np


def log_polya(counts, pseudo_counts):
    """Log probability of one sequence of draws from a multinomial with a Dirichlet prior."""
    return (
        lgamma(sum(pseudo_counts))
        - lgamma(sum(pseudo_counts) + sum(counts))
        + sum(lgamma(a + n) - lgamma(a) for n, a in zip(counts, pseudo_counts, strict=True))
    )


def exact_posterior(corpus, n_topics, viewpoint_priors, n_words, priors, leave_out=None):
    """P(all tokens' states | words) for a corpus of (document, word) tokens.

    Every token draws a topic, a viewpoint, a level and a route, whether its word uses them or not.
    """
    n_viewpoints = len(viewpoint_priors[0])
    routes = (0, 1) if n_viewpoints else (0,)
    draws = list(product(range(n_topics), range(n_viewpoints or 1), (0, 1), routes))
    posterior = defaultdict(float)
    for choice in product(draws, repeat=len(corpus)):
        seen, states = defaultdict(Counter), []
        for (document, word), (z, v, level, route) in zip(corpus, choice, strict=True):
            topic, viewpoint = z if level else n_topics, v if route else n_viewpoints
            states.append(topic * (n_viewpoints + 1) + viewpoint)
            seen["topic", document][z] += 1
            seen["level", document][level] += 1
            if n_viewpoints:
                seen["viewpoint", document][v] += 1
                seen["route", topic][route] += 1
            seen["word", states[-1]][word] += 1
        log_joint = 0.0
        for (factor, owner), counts in seen.items():
            if factor == "viewpoint":
                pseudo_counts = viewpoint_priors[owner]
            else:
                pseudo_counts = {
                    "topic": [priors.topic] * n_topics,
                    "level": [priors.background, priors.topical],
                    "route": [priors.neutral, priors.opinion],
                    "word": [priors.word] * n_words,
                }[factor]
            if factor != leave_out:
                log_joint += log_polya(
                    [counts[i] for i in range(len(pseudo_counts))], pseudo_counts
                )
        posterior[tuple(states)] += exp(log_joint)
    evidence = sum(posterior.values())
    return {states: mass / evidence for states, mass in posterior.items()}


def tokens_of(layout):
    words = np.repeat(np.arange(len(layout.word_starts) - 1), np.diff(layout.word_starts))
    return list(zip(layout.documents.tolist(), words.tolist(), strict=True))


def recount(chains, chain):
    """Word counts [topic, viewpoint, word] and document counts, from the tokens' states."""
    topics, viewpoints, layout = chains.n_topics, chains.n_viewpoints, chains.corpus
    by_word = np.zeros((topics + 1, viewpoints + 1, len(layout.word_starts) - 1), dtype=int)
    by_document = np.zeros((len(layout.viewpoint_priors), topics + 1 + viewpoints), dtype=int)
    for (document, word), state in zip(tokens_of(layout), chains.states(chain), strict=True):
        topic, viewpoint = divmod(int(state), viewpoints + 1)
        by_word[topic, viewpoint, word] += 1
        by_document[document, topic] += 1
        if viewpoint < viewpoints:
            by_document[document, topics + 1 + viewpoint] += 1
    return by_word, by_document


def mean(counts, pseudo_counts):
    smoothed = np.asarray(counts) + np.asarray(pseudo_counts)
    return smoothed / smoothed.sum()


def state_masses(word, by_word, document_counts, viewpoint_prior, priors):
    """P(state, word | document) as [topic, viewpoint], under posterior means."""
    topics, viewpoints = by_word.shape[0] - 1, by_word.shape[1] - 1
    p_topic = mean(document_counts[:topics], priors.topic)
    p_viewpoint = mean(document_counts[topics + 1 :], viewpoint_prior)
    p_level = mean(
        [document_counts[topics], document_counts[:topics].sum()],
        [priors.background, priors.topical],
    )
    if not viewpoints:
        p_word = [mean(row[0], priors.word)[word] for row in by_word]
        return (np.append(p_topic * p_level[1], p_level[0]) * p_word)[:, None]
    masses = np.zeros(by_word.shape[:2])
    for z, v, level, route in product(range(topics), range(viewpoints), (0, 1), (0, 1)):
        topic, viewpoint = z if level else topics, v if route else viewpoints
        p_route = mean(
            [by_word[topic, -1].sum(), by_word[topic, :-1].sum()], [priors.neutral, priors.opinion]
        )
        p_word = mean(by_word[topic, viewpoint], priors.word)[word]
        masses[topic, viewpoint] += (
            p_topic[z] * p_viewpoint[v] * p_level[level] * p_route[route] * p_word
        )
    return masses


def log_likelihood(chains, chain):
    by_word, by_document = recount(chains, chain)
    leanings = chains.corpus.viewpoint_priors
    return sum(
        log(state_masses(w, by_word, by_document[d], leanings[d], chains.priors).sum())
        for d, w in tokens_of(chains.corpus)
    )
