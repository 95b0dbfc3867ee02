import numpy as np
import pytest
from scipy import sparse

from tam.convergence import split_r_hat
from tam.estimates import Estimates, Mixtures, most_relevant
from tam.learning import learned
from tam.model import TAM
from tam.priors import Priors
from tests.tam import twin
from tests.tam.test_model import BLOCK, accuracy, planted


@pytest.fixture(scope="module")
def fitted():
    return TAM(4).fit(planted(2, n_topics=4)[0])


def test_the_defaults_find_planted_topics_beside_stronger_viewpoints(fitted):
    _, topics, sides = planted(2, n_topics=4)
    assert accuracy(fitted.viewpoints_.argmax(axis=1), sides) > 0.97
    assert accuracy(fitted.topics_.argmax(axis=1), topics) > 0.97
    blocks = [tuple(set(fitted.top_words(topic) // BLOCK)) for topic in range(4)]
    assert sorted(blocks) == [(1,), (2,), (3,), (4,)]
    assert fitted.stability_.min() > 0.6
    assert fitted.topic_scouts_.sweeps.max() < 500
    for topic, (block,) in enumerate(blocks):
        assert set(topics[fitted.typical_documents(topic, 5)]) == {block - 1}


def test_one_viewpoint_gives_plain_topics(tmp_path):
    counts, topics, _ = planted(2)
    counts = counts[:, : 4 * BLOCK]
    TAM(3, 1).fit(counts).save(tmp_path / "tam.npz")
    model = TAM.load(tmp_path / "tam.npz")
    assert accuracy(model.transform(counts).argmax(axis=1), topics) > 0.97
    assert (model.predict_proba(counts) == 1).all()
    assert not len(model.top_words(viewpoint=0))


def test_topics_of_noise_are_not_stable():
    counts = np.random.default_rng(0).poisson(3 / np.arange(1, 400) ** 0.7, (200, 399))
    assert TAM(5, 1).fit(counts).stability_.max() < 0.4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_restarts", [1, 2])
@pytest.mark.parametrize("counts", [[[1]], [[1], [1]], [[1, 0], [1, 2]], [[3, 0, 0], [0, 0, 1]]])
def test_more_topics_than_tokens_still_give_probabilities(counts, n_restarts):
    for seed in range(5):
        model = TAM(n_restarts=n_restarts, n_sweeps=10, random_state=seed).fit(counts)
        assert model.transform(counts).sum(axis=1) == pytest.approx([1] * len(counts))


def test_the_priors_that_made_the_counts_are_learned():
    rng = np.random.default_rng(0)
    words = rng.multinomial(500, rng.dirichlet([0.05] * 300, 200))
    topical = rng.binomial(200, rng.beta(20, 10, 2000))
    documents = np.column_stack(
        [rng.multinomial(topical, rng.dirichlet([0.3] * 6, 2000)), 200 - topical]
    )
    priors = Priors()
    for _ in range(60):
        priors = learned(priors, words, documents)
    expected = Priors(topic=0.3, word=0.05, background=10, topical=20)
    assert priors == pytest.approx(expected, rel=0.1)


def test_empty_columns_change_nothing():
    counts = planted(2)[0]
    empty = sparse.csr_array((counts.shape[0], 50), dtype=int)
    narrow = TAM(3, 1, n_sweeps=20).fit(counts)
    wide = TAM(3, 1, n_sweeps=20).fit(sparse.hstack([empty, counts]))
    assert wide.topics_ == pytest.approx(narrow.topics_)
    assert np.array_equal(wide.top_words(1), narrow.top_words(1) + 50)
    unseen = sparse.hstack([counts[:, :50], counts])
    assert wide.transform(unseen) == pytest.approx(narrow.transform(counts))
    assert wide.perplexity(unseen) == pytest.approx(narrow.perplexity(counts))


def test_relevance_passes_over_words_that_are_common_elsewhere():
    counts, leading = np.array([900, 800, 700, 0]), np.array([900, 2000, 700, 5])
    frequencies = np.array([9000, 2800, 700, 5])
    assert most_relevant(counts, leading, frequencies, 4, relevance=1).tolist() == [0, 1, 2]
    assert most_relevant(counts, leading, frequencies, 4).tolist() == [2, 0, 1]


def test_perplexity_equals_its_twin():
    rng = np.random.default_rng(0)
    by_word, priors = rng.poisson(2, (3, 4, 5)), Priors(0.4, 0.2, 0.3, 0.7, 1.6, 0.5, 1.1)
    counts, documents = rng.poisson(1, (4, 5)), rng.poisson(3, (4, 6))
    logs = [
        n * np.log(twin.state_masses(word, by_word, documents[row], priors.viewpoint, priors).sum())
        for (row, word), n in np.ndenumerate(counts)
    ]
    found = Estimates(by_word, priors).perplexity(
        sparse.csr_array(counts), Mixtures(documents[:, :3], documents[:, 3:])
    )
    assert found == pytest.approx(np.exp(-sum(logs) / counts.sum()), rel=1e-5)


def test_perplexity_is_near_that_of_the_planted_model(fitted):
    counts = planted(2, n_topics=4, seed=1)[0]
    shares = np.repeat([3, 1.5, 4], BLOCK) / (8.5 * BLOCK)
    best = np.exp(-(shares * np.log(shares)).sum())
    assert best < fitted.perplexity(counts) < 1.1 * best
    assert fitted.topic_scouts_.perplexities.min() == pytest.approx(best, rel=0.1)
    assert fitted.perplexity(counts[:, ::-1]) > 1.2 * best


def test_r_hat_tells_chains_that_differ_or_drift():
    draws = np.random.default_rng(0).normal(size=(8, 400))
    assert split_r_hat(draws) == pytest.approx(1, abs=0.01)
    # Half of the chains lie 2 above the rest, which adds 16 / 15 to a variance of 1.
    assert split_r_hat(draws + 2 * (np.arange(8) % 2)[:, None]) == pytest.approx(1.44, abs=0.05)
    assert split_r_hat(draws + np.arange(400) / 20) > 1.5
    assert np.isnan(split_r_hat(draws[:, :7]))


def test_the_arrays_for_pyldavis_fit_together(fitted):
    counts = planted(2, n_topics=4)[0]
    arrays = fitted.to_pyldavis([f"w{at}" for at in range(counts.shape[1])])
    assert arrays["topic_term_dists"].sum(axis=1) == pytest.approx([1] * 4)
    assert arrays["topic_term_dists"].shape[1] == len(arrays["vocab"])
    assert arrays["doc_topic_dists"].sum(axis=1) == pytest.approx([1] * 150)
    assert np.array_equal(arrays["doc_lengths"], counts.sum(axis=1))
    assert np.array_equal(arrays["term_frequency"], counts.sum(axis=0))
