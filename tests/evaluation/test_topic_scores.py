import numpy as np
import pytest

from evaluation.topics import diversity, exclusivity, npmi, umass


def test_coherence_of_words_that_always_or_by_chance_occur_together():
    counts = [[2, 1, 1], [1, 3, 0], [0, 0, 1], [0, 0, 0]]
    assert npmi([[0, 1], [0, 2]], counts) == pytest.approx([1, 0], abs=1e-9)
    assert umass([[0, 1], [0, 2]], counts) == pytest.approx([0, np.log(0.5)], abs=1e-9)
    assert np.isnan(npmi([[0], []], counts)).all()
    with pytest.raises(ValueError, match="must occur"):
        npmi([[0, 1]], [[1, 0]])


def test_coherence_equals_gensims():
    """The values are gensim 4.4.0's c_npmi, with a window of 1,000 words, and u_mass."""
    document, word = np.ogrid[1:61, 1:31]
    counts = (document**2 * word + document * word // 3 + document) % 19 // (11 + word % 6)
    top = (np.arange(30) * 7 % 30).reshape(3, 10)
    c_npmi = [0.062244205046, 0.058703566616, 0.002190063123]
    u_mass = [-1.118830662473, -1.620983996347, -1.796356535282]
    assert npmi(top, counts) == pytest.approx(c_npmi, abs=1e-9)
    assert umass(top, counts) == pytest.approx(u_mass, abs=1e-9)


def test_exclusivity_and_diversity():
    topics = np.array([[0.6, 0.4, 0, 0], [0.2, 0, 0.8, 0]])
    assert exclusivity([[0, 1], [2, 0]], topics) == pytest.approx([0.875, 0.625])
    assert diversity([[0, 1], [2, 0]]) == 0.75
