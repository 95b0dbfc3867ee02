import numpy as np
import pytest
from scipy import sparse, special
from sklearn.kernel_ridge import KernelRidge

from dissoi.coding import learning
from dissoi.coding.learning import Features, learn


@pytest.fixture(scope="module")
def rows():
    rng = np.random.default_rng(0)
    words, vectors = (rng.random((40, 15)) < 0.3).astype(float), rng.normal(size=(40, 4))
    truth = (words[:, :3] > 0) ^ (rng.random((40, 3)) < 0.1)
    proposed = (truth ^ (rng.random((40, 3)) < 0.3)).astype(float)
    return Features([sparse.csr_array(words), vectors], proposed, rng.normal(size=(40, 1))), truth


def some(features, kept):
    blocks, proposed, length = features
    return Features([block[kept] for block in blocks], proposed[kept], length[kept])


def test_held_out_probabilities_are_those_of_a_coder_that_never_saw_the_fold(rows):
    features, truth = rows
    _, held_out = learn(features, truth)
    for out in np.array_split(np.arange(40), 10):
        kept = np.delete(np.arange(40), out)
        coder, _ = learn(some(features, kept), truth[kept])
        assert held_out[out] == pytest.approx(coder.probabilities(some(features, out)), abs=1e-4)


def test_the_coder_is_ridge_regression_calibrated_on_rows_left_out_one_by_one(rows):
    features, truth = rows
    table = np.hstack([features.blocks[0].toarray(), features.blocks[1], np.ones((40, 1))])

    def scores(kept, asked):
        return KernelRidge(alpha=1).fit(table[kept], truth[kept] * 1.0).predict(table[asked])

    left_out = np.vstack([scores(np.delete(np.arange(40), row), [row]) for row in range(40)])
    rates, calibration = learning._calibrate(left_out, *features[1:], truth)
    evidence = learning._evidence(scores(slice(None), slice(None)), *features[1:], rates)
    found = learn(features, truth)[0].probabilities(features)
    assert found == pytest.approx(special.expit(evidence @ calibration), abs=1e-4)
