"""Copies of one text: exact ones, and letters that differ only in greeting and signature.

Bodies must be equal, not merely similar: no similarity threshold tells a changed signature from a
changed "not". Equality also needs one hash look-up a text and no search for pairs.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.letters import letter_bodies

MIN_COPIES = 3
MIN_LETTER_LENGTH = 80
_MIN_BODY_BYTES = 55
_BLOCK_BYTES = 1 << 24


def find_originals(texts: Sequence[str], groups: np.ndarray) -> np.ndarray:
    """For each text, the position of the first of its copies within its group."""
    encoded = _as_array(texts).dictionary_encode()
    kinds = _kinds(encoded.dictionary)[encoded.indices.to_numpy()]
    keys = kinds + (groups.astype(np.int64) << 32)
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first[inverse]


def find_campaigns(texts: Sequence[str], originals: np.ndarray) -> list[np.ndarray]:
    """The positions of each long text that has several copies, the most copied first."""
    copies = np.bincount(originals, minlength=len(originals))
    copied = np.flatnonzero(copies >= MIN_COPIES)
    letters = _as_array(texts).take(copied)
    # Between characters and bytes, since a character says more in scripts that need more bytes.
    lengths = (pc.utf8_length(letters).to_numpy() + pc.binary_length(letters).to_numpy()) / 2
    rows = np.flatnonzero(np.isin(originals, copied[lengths >= MIN_LETTER_LENGTH]))
    rows = rows[np.lexsort((originals[rows], -copies[originals[rows]]))]
    return np.split(rows, np.flatnonzero(np.diff(originals[rows])) + 1) if len(rows) else []


def _as_array(texts: Sequence[str]) -> pa.Array:
    return texts if isinstance(texts, pa.Array) else pa.array(texts, pa.large_string())


def _kinds(distinct: pa.Array) -> np.ndarray:
    """A number for each text, shared by those with the same long body."""
    kinds = np.arange(len(distinct))
    sizes = pc.binary_length(distinct).to_numpy()
    long = np.flatnonzero(sizes >= _MIN_BODY_BYTES)
    if len(long) < 2:
        return kinds
    blocks = np.split(long, np.flatnonzero(np.diff(np.cumsum(sizes[long]) // _BLOCK_BYTES)) + 1)
    bodies = pa.chunked_array([letter_bodies(distinct.take(block)) for block in blocks])
    is_letter = pc.binary_length(bodies).to_numpy() >= _MIN_BODY_BYTES
    codes = np.concatenate([chunk.indices for chunk in bodies.dictionary_encode().chunks])
    kinds[long[is_letter]] = len(distinct) + codes[is_letter]
    return kinds
