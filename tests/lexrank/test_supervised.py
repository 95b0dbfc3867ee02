import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lexrank.groups import separate
from lexrank.sentence_features import describe, lsa_weights
from lexrank.supervised import frequent_cues, labels_from_references, train

DOCUMENTS = np.repeat([0, 1, 2, 4], [9, 1, 2, 14])


def counts(seed):
    X = np.random.default_rng(seed).poisson(2 / np.arange(2, 32), (len(DOCUMENTS), 30))
    X[3] = 0
    return X.astype(float)


def features_of(X, documents):
    amounts = dict.fromkeys(["lengths", "names", "numbers", "cue_phrases"], X.sum(axis=1))
    return describe(sparse.csr_array(X), documents, **amounts)


def test_lsa_weights_equal_an_svd_of_each_document():
    X = counts(0)
    weights = lsa_weights(separate(sparse.csr_array(X), DOCUMENTS).counts, DOCUMENTS)
    for document in np.unique(DOCUMENTS):
        u, s, _ = np.linalg.svd(X[document == DOCUMENTS], full_matrices=False)
        expected = np.linalg.norm((u * s)[:, :3], axis=1)
        np.testing.assert_allclose(weights[document == DOCUMENTS], expected, atol=0.01)


def test_features_depend_on_their_own_document_alone():
    X = counts(1)
    together = features_of(X, DOCUMENTS)
    for document in np.unique(DOCUMENTS):
        own = document == DOCUMENTS
        for name, values in features_of(X[own], 0 * DOCUMENTS[own]).items():
            assert np.isfinite(values).all()
            np.testing.assert_allclose(together[name][own], values, err_msg=name)


def test_feature_values():
    features = features_of(np.array([[3.0, 0], [3, 4], [0, 4]]), np.zeros(3, dtype=int))
    assert features["cosine with document"] == pytest.approx([0.6, 1, 0.8])
    assert features["term weight sum"] == pytest.approx([18 / 50, 1, 32 / 50])
    assert features["cosine with previous"] == pytest.approx([0, 0.6, 0.8])
    assert features["weight over next"] == pytest.approx([-0.4, 0.2, 0])


@pytest.mark.parametrize("seed", range(4))
def test_labels_equal_a_plain_greedy_search(seed):
    X, references = counts(seed), 2 * counts(seed + 9)[:5]
    expected = []
    for document, reference in enumerate(references):

        def f_score(picks, reference=reference):
            summary = X[picks].sum(axis=0)
            return np.minimum(summary, reference).sum() / max(summary.sum() + reference.sum(), 1)

        picks = []
        while gains := [
            i
            for i in np.flatnonzero(document == DOCUMENTS)
            if i not in picks and f_score([*picks, i]) > f_score(picks)
        ]:
            picks.append(max(gains, key=lambda i: f_score([*picks, i])))
        expected += picks
    labels = labels_from_references(
        sparse.csr_array(X), DOCUMENTS, sparse.csr_array(references), references.sum(axis=1)
    )
    assert np.flatnonzero(labels).tolist() == sorted(expected)


def test_cues_are_counted_once_a_document():
    ngrams = sparse.csr_array(np.array([[9, 0]] * 6 + [[0, 1]] * 5))
    assert frequent_cues(ngrams, np.array([0] * 6 + [1, 2, 3, 4, 5])).tolist() == [1]


def test_scores_are_the_log_odds_of_the_fitted_model():
    random = np.random.default_rng(0)
    X, cues = random.normal(5, 3, (200, 3)), random.poisson(0.5, (200, 2))
    labels = X[:, 0] + 4 * cues[:, 1] + random.normal(size=200) > 7
    inputs = np.hstack([(X - X.mean(axis=0)) / X.std(axis=0), (cues > 0) / 2])
    expected = LogisticRegression().fit(inputs, labels, np.full(200, 0.1)).decision_function(inputs)
    cues = sparse.csr_array(cues)
    np.testing.assert_allclose(train(X, cues, labels).scores(X, cues), expected, atol=1e-6)
