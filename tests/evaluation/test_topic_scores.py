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


@pytest.mark.parametrize(("ours", "theirs"), [(npmi, "c_npmi"), (umass, "u_mass")])
def test_coherence_equals_gensims(ours, theirs):
    gensim = pytest.importorskip("gensim")
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.random(30) ** 2 + 0.05, (60, 30))
    texts = [np.repeat(np.arange(30), row).astype(str).tolist() for row in counts]
    top = rng.permutation(30).reshape(3, 10)
    peer = gensim.models.CoherenceModel(
        topics=top.astype(str).tolist(),
        texts=texts,
        dictionary=gensim.corpora.Dictionary(texts),
        coherence=theirs,
        window_size=1000,
        processes=1,
    )
    assert ours(top, counts) == pytest.approx(peer.get_coherence_per_topic(), abs=1e-9)


def test_exclusivity_and_diversity():
    topics = np.array([[0.6, 0.4, 0, 0], [0.2, 0, 0.8, 0]])
    assert exclusivity([[0, 1], [2, 0]], topics) == pytest.approx([0.875, 0.625])
    assert diversity([[0, 1], [2, 0]]) == 0.75
