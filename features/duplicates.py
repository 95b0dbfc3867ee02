"""Copies of one text."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MIN_COPIES = 3
MIN_LETTER_BYTES = 100


def find_originals(texts: Sequence[str], groups: np.ndarray) -> np.ndarray:
    """For each text, the first of its copies within its group."""
    codes = pa.array(texts, pa.large_string()).dictionary_encode().indices.to_numpy()
    keys = codes + (groups.astype(np.int64) << 32)
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first[inverse]


def find_campaigns(texts: Sequence[str], originals: np.ndarray) -> list[np.ndarray]:
    """The positions of each long text that has several copies, largest first."""
    sizes = pc.binary_length(pa.array(texts, pa.large_string())).to_numpy()
    copies = np.bincount(originals, minlength=len(originals))
    rows = np.flatnonzero(((copies >= MIN_COPIES) & (sizes >= MIN_LETTER_BYTES))[originals])
    rows = rows[np.lexsort((originals[rows], -copies[originals[rows]]))]
    return np.split(rows, np.flatnonzero(np.diff(originals[rows])) + 1) if len(rows) else []
