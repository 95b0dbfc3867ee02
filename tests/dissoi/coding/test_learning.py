import numpy as np
import pytest
from scipy import sparse, special
from sklearn.kernel_ridge import KernelRidge

from dissoi.coding import learning
from dissoi.coding.learning import Evidence, learn


@pytest.fixture(scope="module")
def answers():
    """Forty, with two passages each."""
    rng = np.random.default_rng(0)
    words, vectors = (rng.random((120, 15)) < 0.3).astype(float), rng.normal(size=(120, 4))
    truth = (words[:40, :3] > 0) ^ (rng.random((40, 3)) < 0.1)
    proposed = (truth ^ (rng.random((40, 3)) < 0.3)).astype(float)
    blocks = [sparse.csr_array(words), vectors]
    return Evidence(blocks, np.arange(80) // 2, proposed, rng.normal(size=(40, 1))), truth


def lines_of(kept):
    return np.append(kept, 40 + np.flatnonzero(np.isin(np.arange(80) // 2, kept)))


def some(features, kept):
    blocks = [block[lines_of(kept)] for block in features.blocks]
    return Evidence(blocks, np.arange(2 * len(kept)) // 2, *(own[kept] for own in features[2:]))


def probabilities(coder, features):
    return coder.probabilities(coder.scores(features), features)


def test_held_out_probabilities_are_those_of_a_coder_that_never_saw_the_fold(answers):
    features, truth = answers
    _, held_out = learn(features, truth)
    for out in np.array_split(np.arange(40), 10):
        kept = np.delete(np.arange(40), out)
        coder, _ = learn(some(features, kept), truth[kept])
        expected = probabilities(coder, some(features, out))
        assert held_out.probabilities[out] == pytest.approx(expected, abs=1e-4)
        assert (held_out.made[out] == (expected > coder.threshold)).all()


def test_the_coder_is_ridge_regression_calibrated_on_answers_left_out_one_by_one(answers):
    features, truth = answers
    table = np.hstack([features.blocks[0].toarray(), features.blocks[1], np.ones((120, 1))])

    def scores(kept):
        return KernelRidge(alpha=1).fit(table[kept], truth[kept] * 1.0).predict(table)

    left_out = np.empty((120, 3))
    for answer in range(40):
        left_out[lines_of([answer])] = scores(np.delete(np.arange(40), answer))[lines_of([answer])]
    coder, _ = learn(features, truth)
    evidence = learning._evidence(left_out, features, coder.rates)
    calibration, _ = learning._calibrate(evidence, truth, coder.rates)
    expected = learning._evidence(scores(np.arange(40)), features, coder.rates) @ calibration
    assert probabilities(coder, features) == pytest.approx(special.expit(expected), abs=1e-4)
