import numpy as np
import pytest
from scipy import sparse, stats
from scipy.spatial import distance

from evaluation.reference_free import SMOOTHING, TOPIC_CUTOFF, reference_free


def slow_topic_words(source, others):
    def is_topic(here, there):
        table = [[here, source.sum() - here], [there, others.sum() - there]]
        test = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        return test.statistic > TOPIC_CUTOFF and here / source.sum() > there / others.sum()

    return np.array([a > 0 and is_topic(a, b) for a, b in zip(source, others, strict=True)])


def slow_measures(summary, source, documents):
    used = (summary + source) > 0
    p, q = ((c[used] + SMOOTHING) / (c[used] + SMOOTHING).sum() for c in (source, summary))
    idf = 1 + np.log((1 + len(documents)) / (1 + (documents > 0).sum(axis=0)))
    topic = slow_topic_words(source, documents.sum(axis=0) - source)
    return {
        "js": distance.jensenshannon(source, summary, base=2) ** 2,
        "kl_input_summary": stats.entropy(p, q, base=2),
        "kl_summary_input": stats.entropy(q, p, base=2),
        "cosine": 1 - distance.cosine(source * idf, summary * idf),
        "unigram_likelihood": summary[used] @ np.log2(p),
        "multinomial_likelihood": stats.multinomial(summary.sum(), p).logpmf(summary[used])
        / np.log(2),
        "topic_coverage": np.mean(summary[topic] > 0),
        "topic_density": summary[topic].sum() / summary.sum(),
        "topic_cosine": 1 - distance.cosine(source * idf * topic, summary * idf),
    }


def measure(summaries, documents, source_of):
    counts = (sparse.csr_array(np.array(rows)) for rows in (summaries, documents))
    return reference_free(*counts, np.array(source_of))


@pytest.mark.parametrize("seed", range(3))
def test_all_nine_equal_their_slow_twins(seed):
    rng = np.random.default_rng(seed)
    documents = rng.poisson(rng.choice([0.3, 2, 15], (3, 30), p=[0.5, 0.3, 0.2]))
    summaries, source_of = rng.poisson(0.6, (4, 30)), [2, 0, 0, 1]
    found = measure(summaries, documents, source_of)
    for at, source in enumerate(source_of):
        wanted = slow_measures(summaries[at], documents[source], documents)
        assert {name: values[at] for name, values in found.items()} == pytest.approx(wanted)


def test_an_empty_summary_does_not_look_good():
    found = measure([[0, 0]], [[3, 1], [1, 1]], [0])
    assert (found["js"][0], found["cosine"][0]) == (1, 0)
    assert np.isnan([found["unigram_likelihood"], found["kl_input_summary"]]).all()


def test_topic_words_need_a_background():
    found = measure([[3, 1]], [[3, 1]], [0])
    assert np.isnan(found["topic_coverage"][0])
    assert [found["js"][0], found["kl_summary_input"][0]] == pytest.approx([0, 0])
