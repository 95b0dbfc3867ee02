"""Which texts share many runs of words, found by MinHash in near-linear time."""

from itertools import pairwise

import numpy as np
from rensa import RMinHash
from scipy import sparse

_HASHES = 48  # in bands of two, each compared as one 64-bit number
_LEAST_WORDS, _LEAST_SHARED_RUNS = 13, 5
_LEAST_AGREEMENT = 0.15
_BLOCK = 1 << 15
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def word_runs(ids: np.ndarray, offsets: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    """A hash of the run that starts at each word, and whether that run ends within its text."""
    hashes = np.zeros(len(ids), np.uint64)
    for step in range(length):
        hashes[: max(0, len(ids) - step)] += ids[step:].astype(np.uint64) + np.uint64(1)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(29)
    fits = np.ones(len(ids), dtype=bool)
    for back in range(1, length):
        fits[(offsets[1:] - back)[np.diff(offsets) >= back]] = False
    return hashes, fits


def similar_texts(ids: np.ndarray, offsets: np.ndarray) -> sparse.csr_array:
    """A symmetric graph, weighted by about how many three-word runs two texts share.

    Like texts may be joined only through a third, which keeps the graph's size linear.
    """
    n_texts = len(offsets) - 1
    texts, signatures, sizes = _signatures(*_shared_runs(ids, offsets))
    links = [np.empty(0, np.int64)]
    for band in signatures.view(np.uint64).T:
        order = np.argsort(band)
        starts = np.flatnonzero(np.append(True, np.diff(band[order]) != 0)[: len(order)])
        hubs = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(order)))
        links.append((hubs * len(texts) + order)[hubs != order])
    pairs = np.sort(np.concatenate(links))
    first, second = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(1, len(texts)))
    agreement = np.empty(len(first), np.float32)
    for start in range(0, len(first), _BLOCK):
        block = slice(start, start + _BLOCK)
        agreeing = signatures[first[block]] == signatures[second[block]]
        agreement[block] = np.count_nonzero(agreeing, axis=1) / _HASHES
    shared = agreement / (1 + agreement) * (sizes[first] + sizes[second])
    kept = (agreement >= _LEAST_AGREEMENT) & (shared >= _LEAST_SHARED_RUNS)
    graph = sparse.csr_array(
        (shared[kept], (texts[first[kept]], texts[second[kept]])), (n_texts, n_texts)
    )
    return graph + graph.T


def _shared_runs(ids: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Without the runs that occur once, a sender's edits and additions hardly hide the letter."""
    hashes, fits = word_runs(ids, offsets, 3)
    fits &= np.repeat(np.diff(offsets) >= _LEAST_WORDS, np.diff(offsets))
    # Sorting hashes with their positions in the low bits is several times quicker than argsort.
    bits = np.uint64(len(ids).bit_length())
    keys = np.sort((hashes >> bits << bits | np.arange(len(ids), dtype=np.uint64))[fits])
    repeats = np.flatnonzero(np.diff(keys >> bits) == 0)
    is_shared = np.zeros(len(ids), dtype=bool)
    for copies in (repeats, repeats + 1):
        is_shared[keys[copies] & ((np.uint64(1) << bits) - np.uint64(1))] = True
    shared = np.flatnonzero(is_shared)
    return hashes[shared], np.searchsorted(shared, offsets)


def _signatures(runs: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    sizes = np.diff(offsets)
    has_enough = sizes >= _LEAST_SHARED_RUNS
    runs, sizes = runs[np.repeat(has_enough, sizes)], sizes[has_enough]
    offsets = np.append(0, np.cumsum(sizes)).astype(np.uint64)
    signatures = np.empty((len(sizes), _HASHES), np.uint32)
    for start, end in pairwise([*range(0, len(sizes), _BLOCK), len(sizes)]):
        bounds = offsets[start : end + 1]
        signatures[start:end] = RMinHash.digest_matrix_from_flat_token_hashes(
            runs[bounds[0] : bounds[-1]], bounds - bounds[0], _HASHES, 0
        ).to_rows()
    return np.flatnonzero(has_enough), signatures, sizes
