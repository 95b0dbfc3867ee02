import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score, precision_recall_fscore_support

from evaluation.agreement import agreement, micro_agreement


def test_agreement_equals_scikit_learns():
    rng = np.random.default_rng(0)
    truth = rng.random((200, 4)) < [0.05, 0.2, 0.5, 0.9]
    found = truth ^ (rng.random(truth.shape) < 0.15)
    scores = agreement(truth, found)
    assert np.allclose(scores[:3], precision_recall_fscore_support(truth, found, average=None)[:3])
    assert scores.kappa == pytest.approx(
        list(map(cohen_kappa_score, truth.T, found.T, strict=True))
    )
    assert micro_agreement(truth, found).f1 == pytest.approx(
        f1_score(truth, found, average="micro")
    )


def test_a_class_that_neither_coding_has_has_no_scores():
    assert np.isnan(agreement(*np.zeros((2, 5, 1), dtype=bool))).all()
