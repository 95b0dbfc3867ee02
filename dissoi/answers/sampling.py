"""The sample that points, pairs and themes are chosen on when there is too much text."""

import numpy as np

MAX_SENTENCES = 20_000
_LEAST_SENTENCES, _LEAST_DOCUMENTS = 500, 30  # a side


def sample_sentences(
    documents: np.ndarray, sides: np.ndarray, people: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Positions in `documents`, and how many people each chosen sentence then stands for.

    `documents` is per sentence; `sides` and `people` are per document. Whole documents are drawn
    by priority sampling, which always takes a large form letter and keeps the weights unbiased.
    """
    if len(documents) <= MAX_SENTENCES:
        return np.arange(len(documents)), people[documents]
    rng = np.random.default_rng(seed)
    lengths, present = np.bincount(documents, minlength=len(sides)), np.unique(sides[documents])
    priority, weights = people / (1 - rng.random(len(people))), people.astype(float)
    room, chosen = max(MAX_SENTENCES // len(present), _LEAST_SENTENCES), []
    for side in present:
        own = np.flatnonzero((sides == side) & (lengths > 0))
        own = own[np.argsort(-priority[own], kind="stable")]
        taken = max(int(np.searchsorted(np.cumsum(lengths[own]), room, "right")), _LEAST_DOCUMENTS)
        if taken < len(own):
            weights[own] = np.maximum(weights[own], priority[own[taken]])
        sentences = np.flatnonzero(np.isin(documents, own[:taken]))
        chosen.append(rng.permutation(sentences)[:room])
    positions = np.sort(np.concatenate(chosen))
    return positions, weights[documents[positions]]
