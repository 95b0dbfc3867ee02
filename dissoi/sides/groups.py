"""`--group`: keeping a known nuisance, such as the debate or the author, out of the sides."""

import numpy as np
from scipy import sparse

from features.matrices import indicator

_SHARED_GROUP_SIZE = 10


class Groups:
    """`codes` has each document's group, or -1."""

    def __init__(self, codes: np.ndarray) -> None:
        self.codes = np.unique(codes, return_inverse=True)[1]
        self.sizes = np.bincount(self.codes)
        self.is_named = codes >= 0
        self.members = indicator(self.codes, len(self.sizes))
        named_sizes = np.unique(codes[self.is_named], return_counts=True)[1]
        self.are_given = len(self.sizes) > 1
        # Many small groups are authors, who each keep to one side. Large ones are debates.
        self.hold_all_sides = self.are_given and np.median(named_sizes) >= _SHARED_GROUP_SIZE

    def of(self, documents: np.ndarray) -> Groups:
        part = Groups(np.where(self.is_named, self.codes, -1)[documents])
        part.hold_all_sides = self.hold_all_sides
        return part

    def fair_shares(self, counts: sparse.csr_array) -> np.ndarray:
        """Per stored entry, a weight up to 1 that undoes its group's excess use of the feature."""
        if not self.are_given:
            return np.ones(counts.nnz)
        documents = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        groups = self.codes[documents]
        cells = groups.astype(np.int64) * counts.shape[1] + counts.indices
        _, cell, uses = np.unique(cells, return_inverse=True, return_counts=True)
        spread = np.bincount(counts.indices)[counts.indices]
        # Elsewhere, since a large group would otherwise set its own standard.
        rate = (spread - uses[cell]) / (counts.shape[0] - self.sizes[groups])
        expected = rate * self.sizes[groups]
        allowed = expected + 2 * np.sqrt(expected) + 1
        return np.where(self.is_named[documents], np.minimum(1, allowed / uses[cell]), 1)

    def levelled(self, columns: np.ndarray) -> np.ndarray:
        """Where each group holds all sides, move every group's mean to the overall mean."""
        if not self.hold_all_sides:
            return columns
        means = self.members.T @ columns / self.sizes[:, None]
        return columns - means[self.codes] + columns.mean(axis=0)

    @property
    def notes(self) -> list[str]:
        if self.hold_all_sides:
            return ["Each group is taken to hold all sides, so only differences within one count."]
        if self.are_given:
            return ["Most groups are small, as authors are, so a group may keep to one side."]
        return []
