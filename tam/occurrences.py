"""A count matrix as the samplers read it: token by token, ordered by word."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

MAX_TOKENS = 2**31 - 1


class Occurrences(NamedTuple):
    """Word w's tokens are `word_starts[w]` up to `word_starts[w + 1]`."""

    word_starts: np.ndarray
    documents: np.ndarray  # per token
    viewpoint_priors: np.ndarray  # float32 [document, viewpoint]


def lay_out(counts: sparse.csr_array, viewpoint_priors: np.ndarray) -> Occurrences:
    by_word = sparse.csc_array(counts)
    by_word.sum_duplicates()
    repeats = by_word.data.astype(np.int64)
    ends = np.concatenate([[0], np.cumsum(repeats)])
    return Occurrences(
        ends[by_word.indptr],
        np.repeat(by_word.indices.astype(np.int32), repeats),
        np.ascontiguousarray(viewpoint_priors, dtype=np.float32),
    )
