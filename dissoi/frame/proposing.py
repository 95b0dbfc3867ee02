"""A first frame: the sentences that most people come close to, blind to their sides."""

import numpy as np

from dissoi.frame.labels import name_points
from dissoi.frame.matching import NEAR, NO_LINE, centres_near, centres_of, place
from dissoi.frame.reading import Reading
from dissoi.results.coding import Frame

DEFAULT_POINTS = 16
_CANDIDATES = 600
_SAME_POINT = 0.6
_LEAST_SHARE = 0.01
LEN = 0.1
TWINS = True
REPICK = True


def propose(reading: Reading, n: int | None) -> Frame:
    examples = propose_examples(reading, n)
    lines = place(reading, examples, centres_of(examples, reading)).line
    return Frame(name_points(reading, examples, lines), [[example] for example in examples])


def propose_examples(reading: Reading, n: int | None) -> list[str]:
    n = n or DEFAULT_POINTS
    rng = np.random.default_rng(reading.seed)
    sentence = reading.clauses.sentence
    documents, people = reading.documents[sentence], reading.corpus.people()
    fit = reading.is_voice * reading.standing
    fit = fit if fit.any() else reading.is_voice * 1.0
    pool = np.flatnonzero(fit > 0)
    candidates = rng.permutation(pool)[:_CANDIDATES]
    centres = centres_near(reading.sentence_vectors[candidates], reading)
    reach = centres @ reading.vectors.T * reading.is_voice[sentence]
    own = reading.documents[candidates, None] == documents
    reach[own & (people[documents] == 1)] = 0
    merit = fit * reading.tokens.lengths.clip(4) ** -LEN

    def cover(among, served, reach, n, taken=()):
        picks, free = [], among.copy()
        while len(picks) < n and free.any():
            gains = (
                (np.maximum(reach, served).sum(axis=1) - served.sum()) * free * merit[candidates]
            )
            best = int(gains.argmax())
            if gains[best] <= 1e-3:
                break
            picks.append(best)
            served = np.maximum(served, reach[best])
            free &= centres @ centres[best] < _SAME_POINT
        return picks

    def typical(picks):
        if not REPICK:
            return candidates[picks]
        return np.array([((reading.sentence_vectors @ centres[p]) * merit).argmax() for p in picks])

    picks = cover(np.ones(len(candidates), bool), np.full(len(sentence), NEAR, "f4"), reach, n)
    examples = list(dict.fromkeys(reading.texts[at] for at in typical(picks)))
    placing = place(reading, examples, centres_of(examples, reading))
    vetoed = placing.vetoed_by != NO_LINE
    if vetoed.any() and TWINS:
        lone = np.bincount(sentence, vetoed)[candidates] == np.bincount(sentence)[candidates]
        picks = cover(lone, placing.similarity[vetoed].clip(NEAR), reach[:, vetoed], n // 3)
        examples = list(dict.fromkeys(examples + [reading.texts[at] for at in candidates[picks]]))
        placing = place(reading, examples, centres_of(examples, reading))
    sizes = np.array(
        [people[np.unique(documents[placing.line == line])].sum() for line in range(len(examples))]
    )
    least = max(2, _LEAST_SHARE * len(np.unique(documents)))
    return [examples[at] for at in np.argsort(-sizes, kind="stable")[:n] if sizes[at] >= least]
