import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import permutations
from multiprocessing import get_context

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from tam import storage
from tam.consensus import find_consensus, found_by, shared_parts
from tam.estimates import Estimates
from tam.model import TAM
from tam.priors import Priors
from tests.tam import twin

BLOCK = 12


def planted(n_viewpoints, n_documents=150, n_topics=3, seed=0):
    """Each document has one topic and one viewpoint; each of those has its own block of words."""
    rng = np.random.default_rng(seed)
    topics, sides = (
        rng.integers(n_topics, size=n_documents),
        rng.integers(n_viewpoints, size=n_documents),
    )
    rates = np.zeros((n_documents, 1 + n_topics + n_viewpoints))
    # A background word may be shared out among the viewpoints, so it must be rarer than theirs.
    rates[:, 0] = 3
    rates[np.arange(n_documents), 1 + topics] = 1.5
    rates[np.arange(n_documents), 1 + n_topics + sides] = 4
    return sparse.csr_array(rng.poisson(rates.repeat(BLOCK, axis=1))), topics, sides


def accuracy(found, truth):
    return max(
        (np.array(order)[found] == truth).mean() for order in permutations(range(truth.max() + 1))
    )


@pytest.fixture(scope="module")
def fitted():
    return TAM(3, n_sweeps=40).fit(planted(2)[0])


@pytest.mark.parametrize("n_viewpoints", [2, 3])
def test_planted_topics_and_viewpoints_are_recovered(n_viewpoints):
    counts, topics, sides = planted(n_viewpoints, n_topics=4)
    model = TAM(4, n_viewpoints, priors=Priors(), n_sweeps=300).fit(counts)
    assert accuracy(model.viewpoints_.argmax(axis=1), sides) > 0.97
    assert accuracy(model.topics_.argmax(axis=1), topics) > 0.97
    blocks = [set(model.top_words(viewpoint=v, n=5) // BLOCK) for v in range(n_viewpoints)]
    assert sorted(map(tuple, blocks)) == [(5 + v,) for v in range(n_viewpoints)]
    new_counts, new_topics, new_sides = planted(n_viewpoints, n_topics=4, seed=1)
    assert accuracy(model.predict(new_counts), new_sides) > 0.97
    assert accuracy(model.transform(new_counts).argmax(axis=1), new_topics) > 0.97


def test_labels_pin_documents_and_name_the_viewpoints():
    counts, _, sides = planted(2)
    labels = np.where(np.arange(len(sides)) < 40, sides, -1)
    labels[0] = 1 - sides[0]
    found = TAM(3, n_sweeps=60).fit(counts, labels).viewpoints_.argmax(axis=1)
    assert found[0] == labels[0]
    assert np.array_equal(found[1:], sides[1:])


def test_the_paper_picks_the_most_likely_random_start():
    model = TAM.paper(3, n_restarts=20, n_sweeps=5).fit(planted(2)[0])
    assert model.priors == Priors(0.1, 0.1, 0.01, 80, 20, 5, 5)
    assert model.scouts_ is None
    assert len(set(model.restarts_.log_likelihoods)) == 20
    assert model.log_likelihood_ == model.restarts_.log_likelihoods.max()


def test_workers_and_executors_change_nothing():
    counts = planted(2)[0]
    alone = TAM(3, n_restarts=35, n_sweeps=6, n_workers=1).fit(counts)
    threads = TAM(3, n_restarts=35, n_sweeps=6, n_workers=3).fit(counts)
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        processes = TAM(3, n_restarts=35, n_sweeps=6).fit(counts, executor=executor)
    for other in (threads, processes):
        assert all(map(np.array_equal, alone.restarts_, other.restarts_, strict=True))


def test_finished_blocks_are_not_run_again(monkeypatch):
    counts, saved = planted(2)[0], {}
    first = TAM(3, n_restarts=20, n_sweeps=6).fit(counts, checkpoints=saved)
    TAM(3, n_restarts=20, n_sweeps=6, random_state=1).fit(counts, checkpoints=saved)
    assert len(saved) == 12
    monkeypatch.setattr("tam.scheduling.run_block", None)
    again = TAM(3, n_restarts=20, n_sweeps=6).fit(counts, checkpoints=saved)
    assert np.array_equal(first.viewpoints_, again.viewpoints_)


@pytest.mark.parametrize("settings", [{}, {"n_restarts": 1}, {"stop_early": True, "n_sweeps": 80}])
def test_an_interrupted_block_goes_on_where_it_was(monkeypatch, settings):
    class Interrupted(dict):
        saves = 0

        def __setitem__(self, key, arrays):
            super().__setitem__(key, {name: array.copy() for name, array in arrays.items()})
            self.saves += 1
            raise KeyboardInterrupt

    counts, saved, resumed = planted(2, 40)[0], Interrupted(), None
    whole = TAM(3, **settings).fit(counts)
    monkeypatch.setattr("tam.scheduling._SAVING_SECONDS", 0)
    while resumed is None:
        assert saved.saves < 100
        with suppress(KeyboardInterrupt):
            resumed = TAM(3, **settings).fit(counts, checkpoints=saved)
    assert saved.saves > 2 * len(saved)
    for name in ("scouts_", "topic_scouts_", "restarts_"):
        np.testing.assert_equal(getattr(resumed, name), getattr(whole, name))


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_ends_a_fit():
    script = (
        "import numpy as np, signal; from tam.model import TAM\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "say = lambda done: done and print(flush=True)\n"
        "TAM(n_sweeps=10**8, n_restarts=99).fit(np.ones((99, 99)), progress=say)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=-1, stderr=-1) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_consensus_undoes_label_switching_and_noise():
    rng = np.random.default_rng(0)
    sides = rng.integers(3, size=300)
    noisy = np.where(rng.random((16, 300)) < 0.3, rng.integers(3, size=(16, 300)), sides)
    restarts = np.array([np.eye(3)[rng.permutation(3)][row] for row in noisy])
    assert accuracy(find_consensus(restarts).viewpoints.argmax(axis=1), sides) > 0.99
    assert find_consensus(np.eye(3)[[sides, (sides + 1) % 3]]).agreement == pytest.approx(1)
    assert find_consensus(np.eye(3)[rng.integers(3, size=(16, 300))]).agreement < 0.15


def test_fold_in_equals_its_twin():
    rng = np.random.default_rng(0)
    by_word, priors = rng.poisson(2, (3, 4, 5)), Priors(0.4, 0.2, 0.3, 0.7, 1.6, 0.5, 1.1)
    counts = rng.poisson(1, (3, 5))
    found = Estimates(by_word, priors).fold_in(sparse.csr_array(counts))
    for row, topics, viewpoints in zip(counts, *found, strict=True):
        expected = np.zeros(3 + 3)
        for _ in range(15):
            masses = [
                twin.state_masses(w, by_word, expected, priors.viewpoint, priors) for w in range(5)
            ]
            shares = sum(n * mass / mass.sum() for n, mass in zip(row, masses, strict=True))
            expected = np.concatenate([shares.sum(axis=1), shares.sum(axis=0)[:-1]])
        assert np.concatenate([topics, viewpoints]) == pytest.approx(expected, rel=1e-4)


def test_a_row_predicts_the_same_alone_and_in_a_batch(fitted):
    counts = planted(2, seed=2)[0]
    assert np.array_equal(fitted.predict_proba(counts)[[7]], fitted.predict_proba(counts[[7]]))
    assert fitted.predict_proba(0 * counts[[0]]).tolist() == [[0.5, 0.5]]


def test_a_sentence_is_read_in_its_documents_context(fitted):
    documents = [fitted.viewpoints_[:, side].argmax() for side in (0, 1)]
    neutral_words = np.zeros((2, planted(2)[0].shape[1]))
    neutral_words[:, :BLOCK] = 1
    assert fitted.predict_proba(neutral_words, documents).argmax(axis=1).tolist() == [0, 1]


def test_a_saved_model_predicts_the_same(fitted, tmp_path):
    fitted.save(tmp_path / "model.npz")
    loaded, counts = TAM.load(tmp_path / "model.npz"), planted(2, seed=3)[0]
    assert loaded.get_params() == fitted.get_params()
    assert np.array_equal(loaded.predict_proba(counts), fitted.predict_proba(counts))


def test_bad_model_files_are_refused(fitted, tmp_path, monkeypatch):
    path = tmp_path / "model.npz"
    fitted.save(path)
    for content in (path.read_bytes()[:-40], b"", b"id,text\n"):
        path.write_bytes(content)
        with pytest.raises(ValueError, match="not a TAM file, or is damaged"):
            TAM.load(path)
    np.savez(path, weights=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="not a TAM file"):
        TAM.load(path)
    with monkeypatch.context() as later:
        later.setattr(storage, "FORMAT", 3)
        fitted.save(path)
    with pytest.raises(ValueError, match=r"format 3.*Upgrade"):
        TAM.load(path)


@pytest.mark.parametrize(
    ("model", "counts", "labels", "message"),
    [
        (TAM(0), [[1]], None, "n_topics"),
        (TAM(2, 0), [[1]], None, "n_viewpoints"),
        (TAM(5000), [[1]], None, "limit is 4,096"),
        (TAM(priors=Priors(word=0)), [[1]], None, "prior"),
        (TAM(), [[0.5]], None, "whole"),
        (TAM(), [[-1]], None, "whole"),
        (TAM(), [[0]], None, "no tokens"),
        (TAM(), [[2**31]], None, "limit"),
        (TAM(), [[1]], [2], "label"),
    ],
)
def test_bad_settings_and_input_are_refused(model, counts, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit(np.array(counts), labels)


def test_rival_splits_are_told_apart():
    rng = np.random.default_rng(0)
    first, second, *noise = np.eye(2)[rng.integers(2, size=(4, 300))]
    restarts = np.array([first] * 9 + [second[:, ::-1]] * 5 + noise)
    main = find_consensus(restarts).viewpoints
    splits = [main, shared_parts(restarts, 2)[9]]
    assert found_by(restarts, splits).tolist() == [0] * 9 + [1] * 5 + [-1] * 2
    assert accuracy(splits[1].argmax(axis=1), second.argmax(axis=1)) == 1


def test_settled_restarts_stop_early():
    counts, _, sides = planted(2)
    scouts = TAM(3, n_sweeps=240, stop_early=True).scout(counts)
    assert scouts.sweeps.max() < 240
    assert np.isfinite(scouts.log_likelihoods).all()
    assert accuracy(find_consensus(scouts.viewpoints).viewpoints.argmax(axis=1), sides) > 0.97


@pytest.mark.parametrize("consensus", [True, False])
def test_a_saved_model_opens_whole(tmp_path, consensus):
    X = planted(2)[0]
    model = TAM(3, n_sweeps=20, consensus=consensus).fit(X)
    model.save(tmp_path / "tam.npz")
    loaded = TAM.load(tmp_path / "tam.npz")
    assert vars(loaded).keys() == vars(model).keys()
    for name in vars(model).keys() - {"estimates_"}:
        np.testing.assert_equal(getattr(loaded, name), getattr(model, name))
    np.testing.assert_equal(loaded.predict_proba(X[:2], [5, 6]), model.predict_proba(X[:2], [5, 6]))


@pytest.mark.parametrize("seed", range(4))
def test_restarts_number_viewpoints_as_the_model_does(seed):
    model = TAM(3, n_sweeps=10, random_state=seed).fit(planted(2)[0])
    assert model.restarts_.viewpoints.mean(axis=0) == pytest.approx(model.viewpoints_, abs=1e-6)
    best = model.restarts_.viewpoints[model.best_restart_]
    np.testing.assert_equal(best, model.most_likely().viewpoints_)
    assert model.predict(planted(2)[0]).tolist() == model.viewpoints_.argmax(axis=1).tolist()
    for beyond in ({"topic": 3}, {"viewpoint": 2}, {"topic": -1}):
        with pytest.raises(ValueError, match="runs from 0"):
            model.top_words(**beyond)


def test_it_ends_a_scikit_learn_pipeline():
    texts = ["red rose bloom", "blue sea wave", "red rose thorn", "blue sea salt"] * 5
    pipeline = clone(make_pipeline(CountVectorizer(), TAM(2, n_sweeps=10)))
    assert pipeline.fit_transform(texts).shape == (20, 2)
    assert pipeline.predict_proba(texts[:3]).shape == (3, 2)


# The checks give labels from 0 to 3.
@parametrize_with_checks([TAM(2, 4, n_restarts=4, n_sweeps=2)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("method", ["predict", "predict_proba", "transform", "perplexity"])
def test_an_unfitted_model_says_so(method):
    with pytest.raises(NotFittedError):
        getattr(TAM(), method)([[1, 2]])
