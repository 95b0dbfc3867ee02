from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats

from tam.chains import Chains, lay_out
from tam.lanes import LANES
from tam.priors import Priors
from tests.tam import twin

# No two alike, so that a swapped or missing prior shows.
PRIORS = Priors(topic=0.4, word=0.3, background=0.7, topical=1.6, neutral=0.5, opinion=1.1)
TINY = {
    "two viewpoints": ([[2, 1, 0], [0, 1, 0]], [[0.3, 0.3], [0.2, 0.9]]),
    "three viewpoints": ([[2, 1]], [[0.3, 0.2, 0.6]]),
}
TOPICS, SAMPLES, THINNING = 2, 20_000, 4


def new_chains(counts, viewpoint_priors, n_topics=TOPICS, n_chains=LANES, **options):
    layout = lay_out(sparse.csr_array(np.asarray(counts)), np.asarray(viewpoint_priors))
    return Chains(layout, n_topics, PRIORS, np.random.SeedSequence(1).spawn(n_chains), **options)


@cache
def sampled(name):
    chains = new_chains(*TINY[name])
    samples = np.empty((SAMPLES, *chains.state.tokens.shape), dtype=np.int64)
    for sample in samples:
        for _ in range(THINNING):
            chains.sweep()
        sample[:] = chains.state.tokens
    return chains, samples


def p_values(name, leave_out=None):
    """Chi-squared tests of joint state frequencies: for each lane, then for all together."""
    chains, samples = sampled(name)
    counts, viewpoint_priors = TINY[name]
    exact = twin.exact_posterior(
        twin.tokens_of(chains.tokens), TOPICS, viewpoint_priors, len(counts[0]), PRIORS, leave_out
    )
    shape = (len(chains.state.totals),) * samples.shape[1]
    shares = np.array([exact[states] for states in np.ndindex(shape)])
    cells = np.ravel_multi_index(tuple(samples.transpose(1, 2, 0)), shape)
    results = []
    for seen in [*cells, cells.ravel()]:
        bins = np.where(shares * len(seen) >= 5, np.arange(len(shares)) + 1, 0)
        expected = np.bincount(bins, shares) * len(seen)
        observed = np.bincount(bins[seen], minlength=len(expected))
        results.append(stats.chisquare(observed[expected > 0], expected[expected > 0]).pvalue)
    return np.array(results)


@pytest.mark.parametrize("name", TINY)
def test_every_lane_samples_the_exact_posterior(name):
    assert p_values(name).min() > 1e-4


@pytest.mark.parametrize("factor", ["topic", "viewpoint", "level", "route", "word"])
def test_the_posterior_test_notices_a_missing_factor(factor):
    assert p_values("three viewpoints", leave_out=factor).max() < 1e-12


@given(
    counts=arrays(
        np.int32, st.tuples(st.integers(1, 5), st.integers(1, 6)), elements=st.integers(0, 3)
    ),
    shape=st.sampled_from([(1, 2), (3, 2), (2, 3), (90, 2)]),
    n_chains=st.sampled_from([1, 5, LANES]),
    sweeps=st.integers(0, 3),
)
def test_counts_and_likelihood_follow_from_the_states(counts, shape, n_chains, sweeps):
    n_topics, n_viewpoints = shape
    chains = new_chains(counts, np.full((len(counts), n_viewpoints), 0.25), n_topics, n_chains)
    for _ in range(sweeps):
        chains.sweep()
    chain = n_chains - 1
    likelihood = chains.log_likelihoods()[chain]
    by_word, by_document = twin.recount(chains, chain)
    assert np.array_equal(by_word.sum(axis=(0, 1)), counts.sum(axis=0))
    assert np.array_equal(chains.word_counts(chain), by_word)
    assert np.array_equal(chains.state.totals[:, chain], by_word.sum(axis=2).ravel())
    assert np.array_equal(chains.state.documents[..., chain], by_document)
    if n_topics < 90 or counts.sum() < 8:
        assert likelihood == pytest.approx(twin.log_likelihood(chains, chain), rel=1e-5, abs=1e-4)


def test_a_chain_depends_on_nothing_but_its_seed(monkeypatch):
    counts, priors = np.random.default_rng(0).poisson(1, (20, 30)), np.full((20, 2), 0.1)
    in_company = new_chains(counts, priors)
    monkeypatch.setattr("tam.chains._WORK_PER_CALL", 500)
    alone = new_chains(counts, priors, n_chains=1)
    for _ in range(5):
        in_company.sweep()
        alone.sweep()
        alone.log_likelihoods()
    assert np.array_equal(alone.state.tokens[:, 0], in_company.state.tokens[:, 0])
    assert not np.array_equal(in_company.state.tokens[:, 0], in_company.state.tokens[:, 1])


def test_chains_start_from_the_given_viewpoints():
    starts = np.array([[[1.0, 0], [0, 1]], [[0, 1], [1, 0]]])
    chains = new_chains([[200], [200]], np.full((2, 2), 0.1), n_chains=2, starts=starts)
    opinions = chains.state.documents[:, TOPICS + 1 :, :2].transpose(2, 0, 1)
    assert np.array_equal(opinions > 0, starts > 0)


def test_counts_stay_exact_past_float32():
    tokens = 2**24 + 3
    chains = new_chains([[0]], [[0.1, 0.1]], n_topics=1)
    layout = lay_out(sparse.csr_array([[tokens]]), chains.tokens.viewpoint_priors)
    # Every token in state 0, where priors this small keep nearly all of them.
    chains.tokens, chains._word_ranges = layout, [(0, 1)]
    chains.priors = Priors(background=1e-9, neutral=1e-9)
    chains.state = chains.state._replace(tokens=np.zeros((tokens, LANES), dtype=np.uint8))
    chains.state.totals[0] = chains.state.documents[0, 0] = chains.state.documents[0, 2] = tokens
    chains.sweep()
    assert chains.state.totals[0, 0] > 2**24
    assert np.array_equal(chains.state.totals[:, 0], chains.word_counts(0).ravel())
    assert (chains.state.documents[0, :2].sum(axis=0) == tokens).all()
