"""Classes of people, such as points or sides, counted within groups of people."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dissoi.coding.subgroups import NOT_STATED, SMALLEST_BASE
from dissoi.results.findings import Count, Subgroup
from evaluation.shares import Shares, corrected_shares, significantly_higher, weighted_shares
from features.matrices import indicator

MAX_COMPARED = 100  # groups in a table; the tests grow with the square of their number


class Audit(NamedTuple):
    """What corrects the shares of some classes."""

    predicted: np.ndarray  # rows by classes; never by a model that saw that row's codes
    sample: np.ndarray  # the rows that were drawn at random and checked
    truth: np.ndarray  # those rows by classes


@dataclass(frozen=True)
class Crosstab:
    names: list[str]  # of the groups
    bases: np.ndarray  # per group
    people: np.ndarray  # groups by classes
    shares: Shares

    def count(self, group: int, kind: int) -> Count:
        share, low, high = self._rounded[group, kind].tolist()
        return Count(int(self.people[group, kind]), share, (low, high))

    def higher_than(self, group: int, kind: int) -> list[str]:
        if len(self.names) not in range(2, MAX_COMPARED + 1):
            return []
        return [self.names[other] for other in np.flatnonzero(self._higher[group, :, kind])]

    def subgroups(self, kind: int, column: str) -> list[Subgroup]:
        return [
            Subgroup(
                name,
                of=int(self.bases[group]),
                **vars(self.count(group, kind)),
                column=column,
                higher_than=self.higher_than(group, kind),
            )
            for group, name in enumerate(self.names)
        ]

    @cached_property
    def _rounded(self) -> np.ndarray:
        return np.dstack([self.shares.share, *self.shares.interval]).round(6)

    @cached_property
    def _higher(self) -> np.ndarray:
        return significantly_higher(self.shares)


@dataclass(frozen=True)
class Classes:
    members: sparse.csr_array  # rows by classes
    weights: np.ndarray
    audit: Audit | None = None

    def by(self, names: list[str], groups: np.ndarray) -> Crosstab:
        """`groups` has each row's place in `names`, or -1 to leave the row out."""
        people = indicator(groups, len(names)).T @ self.members
        grouping = self.weights, groups, len(names)
        shares = (
            corrected_shares(*self.audit, *grouping)
            if self.audit
            else weighted_shares(self.members, *grouping)
        )
        bases = np.bincount(groups[groups >= 0], minlength=len(names))
        return Crosstab(names, bases, people.toarray(), shares)

    def by_subgroup(self, names: list[str], groups: np.ndarray) -> Crosstab:
        """Without the subgroups that are too small to show. Blanks give nobody away."""
        bases = np.bincount(groups[groups >= 0], minlength=len(names))
        shown = np.flatnonzero(bases >= np.where(np.array(names) == NOT_STATED, 1, SMALLEST_BASE))
        places = np.full(len(names) + 1, -1)
        places[shown] = np.arange(len(shown))
        return self.by([names[at] for at in shown], places[groups])
