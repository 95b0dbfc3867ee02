from functools import cache
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats

from tam import few_chains, few_topics, many_topics
from tam.chains import Chains
from tam.layouts import choose_kernel
from tam.occurrences import lay_out
from tam.priors import Priors
from tam.starts import counted
from tests.tam import twin

# No two alike, so that a swapped or missing prior shows.
PRIORS = Priors(topic=0.4, word=0.3, background=0.7, topical=1.6, neutral=0.5, opinion=1.1)
# Counts, the priors of each document's viewpoints, and topics.
TINY = {
    "two viewpoints": ([[2, 1, 0], [0, 1, 0]], [[0.3, 0.3], [0.2, 0.9]], 2),
    "three viewpoints": ([[2, 1]], [[0.3, 0.2, 0.6]], 2),
    "plain topics": ([[2, 1, 0], [0, 1, 0]], [[], []], 3),
    "three shelves": ([[2, 0]], [[0.3, 0.8]], 17),
}
KERNELS = {"few_topics": few_topics, "many_topics": many_topics, "few_chains": few_chains}
SAMPLES, THINNING = 12_000, 4


def new_chains(kernel, counts, viewpoint_priors, n_topics=2, n_chains=None, **options):
    corpus = lay_out(sparse.csr_array(np.asarray(counts)), np.asarray(viewpoint_priors))
    seeds = np.random.SeedSequence(1).spawn(n_chains or KERNELS[kernel].LANES)
    with patch("tam.chains.choose_kernel", return_value=KERNELS[kernel]):
        return Chains(corpus, n_topics, PRIORS, seeds, **options)


@cache
def sampled(kernel, name):
    """States by [chain, token, sample]."""
    chains = new_chains(kernel, *TINY[name], n_chains=1 if kernel == "few_chains" else None)
    samples = []
    for _ in range(SAMPLES * (3 if kernel == "few_chains" else 1)):
        chains.sweep(THINNING)
        samples.append([chains.states(chain).copy() for chain in range(chains.n_chains)])
    return chains, np.moveaxis(np.array(samples, dtype=int), 0, -1)


@cache
def exact(name, leave_out):
    counts, viewpoint_priors, n_topics = TINY[name]
    tokens = twin.tokens_of(lay_out(sparse.csr_array(counts), np.asarray(viewpoint_priors)))
    return twin.exact_posterior(
        tokens, n_topics, viewpoint_priors, len(counts[0]), PRIORS, leave_out
    )


def p_values(kernel, name, leave_out=None):
    """Chi-squared tests of joint state frequencies: for each chain, then for all together."""
    chains, samples = sampled(kernel, name)
    shape = (chains.n_states,) * samples.shape[1]
    shares = np.array([exact(name, leave_out)[states] for states in np.ndindex(shape)])
    cells = np.ravel_multi_index(tuple(samples.transpose(1, 0, 2)), shape)
    results = []
    for seen in [*cells, cells.ravel()]:
        bins = np.where(shares * len(seen) >= 5, np.arange(len(shares)) + 1, 0)
        expected = np.bincount(bins, shares) * len(seen)
        observed = np.bincount(bins[seen], minlength=len(expected))
        results.append(stats.chisquare(observed[expected > 0], expected[expected > 0]).pvalue)
    return np.array(results)


@pytest.mark.parametrize("name", TINY)
@pytest.mark.parametrize("kernel", KERNELS)
def test_every_chain_samples_the_exact_posterior(kernel, name):
    assert p_values(kernel, name).min() > 1e-4


@pytest.mark.parametrize("factor", ["topic", "viewpoint", "level", "route", "word"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_posterior_test_notices_a_missing_factor(kernel, factor):
    assert p_values(kernel, "three viewpoints", leave_out=factor).max() < 1e-9


@pytest.mark.parametrize("kernel", KERNELS)
@given(
    counts=arrays(
        np.int32, st.tuples(st.integers(1, 5), st.integers(1, 6)), elements=st.integers(0, 3)
    ),
    shape=st.sampled_from([(1, 2), (8, 2), (2, 3), (9, 0), (90, 2)]),
    n_chains=st.sampled_from([1, 5, 16]),
    sweeps=st.integers(0, 3),
)
def test_counts_and_likelihood_follow_from_the_states(kernel, counts, shape, n_chains, sweeps):
    n_topics, n_viewpoints = shape
    viewpoint_priors = np.full((len(counts), n_viewpoints), 0.25)
    chains = new_chains(kernel, counts, viewpoint_priors, n_topics, n_chains)
    chains.sweep(sweeps)
    chain = n_chains - 1
    likelihood = chains.log_likelihoods()[chain]
    by_word, by_document = twin.recount(chains, chain)
    assert np.array_equal(by_word.sum(axis=(0, 1)), counts.sum(axis=0))
    assert np.array_equal(chains.word_counts(chain), by_word)
    assert np.array_equal(chains.document_counts(chain), by_document)
    if n_topics < 90 or counts.sum() < 8:
        assert likelihood == pytest.approx(twin.log_likelihood(chains, chain), rel=1e-5, abs=1e-4)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_chain_depends_on_nothing_but_its_seed(kernel, monkeypatch):
    counts, priors = np.random.default_rng(0).poisson(1, (20, 30)), np.full((20, 2), 0.1)
    in_company = new_chains(kernel, counts, priors)
    monkeypatch.setattr("tam.chains._WORK_PER_CALL", 500)
    alone = new_chains(kernel, counts, priors, n_chains=1)
    for _ in range(5):
        in_company.sweep()
        alone.sweep()
        alone.log_likelihoods()
    assert np.array_equal(alone.states(0), in_company.states(0))
    assert not np.array_equal(in_company.states(0), in_company.states(1))


def test_chains_start_from_the_given_viewpoints_and_topics():
    starts = np.array([[[1.0, 0], [0, 1]], [[0, 1], [1, 0]]])
    topics = np.array([[0, 1.0, 0], [0, 0, 3]])
    chains = new_chains(
        "few_topics", [[200, 9]] * 2, np.full((2, 2), 0.1), 2, 2, viewpoints=starts, topics=topics
    )
    for chain, start in enumerate(starts):
        assert np.array_equal(chains.document_counts(chain)[:, 3:] > 0, start > 0)
        assert np.array_equal(chains.word_counts(chain).sum(axis=1).T > 0, topics > 0)


@pytest.mark.parametrize(
    ("n_topics", "n_viewpoints", "n_chains", "kernel"),
    [
        (8, 2, 16, few_topics),
        (8, 0, 16, many_topics),
        (50, 2, 16, many_topics),
        (8, 2, 1, few_chains),
    ],
)
def test_the_shape_chooses_the_kernel(n_topics, n_viewpoints, n_chains, kernel):
    corpus = lay_out(sparse.csr_array([[3]]), np.ones((1, n_viewpoints)))
    assert choose_kernel(corpus, n_topics, n_chains) is kernel


def test_counts_stay_exact_past_float32():
    tokens = 2**24 + 3
    corpus = lay_out(sparse.csr_array([[tokens]]), np.full((1, 2), 0.1))
    # Every token in state 0, where priors this small keep nearly all of them.
    with patch("tam.chains.first_states", return_value=np.zeros(tokens, dtype=np.uint16)):
        chains = Chains(
            corpus, 1, Priors(background=1e-9, neutral=1e-9), [np.random.SeedSequence(0)]
        )
    chains.sweep()
    totals, documents = counted(corpus, 1, chains.states(0).astype(np.uint16))
    assert totals[0] > 2**24
    assert np.array_equal(chains.groups[0].state.totals[:, 0], totals)
    assert np.array_equal(chains.document_counts(0), documents)
