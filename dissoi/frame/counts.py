"""Head counts and weighted shares, overall and by subgroup."""

from dataclasses import dataclass

import numpy as np

from dissoi.answers.responses import Responses
from dissoi.results.findings import Count, Subgroup

_Z = 1.959964


def tally(classes: np.ndarray, n_classes: int, weights: np.ndarray) -> list[Count]:
    """Each class's share of these rows, with a Wilson interval on Kish's effective sample size."""
    people = np.bincount(classes, minlength=n_classes).tolist()
    total = weights.sum()
    if total == 0:
        return [Count(count, 0.0, (0.0, 1.0)) for count in people]
    shares = (np.bincount(classes, weights, n_classes) / total).clip(0, 1)
    slack = _Z**2 * np.square(weights / total).sum()
    centre = (shares + slack / 2) / (1 + slack)
    margin = np.sqrt(slack * shares * (1 - shares) + slack**2 / 4) / (1 + slack)
    table = np.column_stack([shares, centre - margin, centre + margin]).clip(0, 1).round(6).tolist()
    return [
        Count(count, share, (low, high))
        for count, (share, low, high) in zip(people, table, strict=True)
    ]


@dataclass(frozen=True)
class Population:
    """The rows that shares are taken of, as positions in the table."""

    responses: Responses
    rows: np.ndarray

    def counts(self, classes: np.ndarray, n_classes: int) -> list[Count]:
        """`classes` has an entry for each of `rows`."""
        return tally(classes, n_classes, self.responses.respondents.weights[self.rows])

    def subgroups(self, classes: np.ndarray, n_classes: int) -> list[list[Subgroup]]:
        """Per class, its share of every subgroup that has any of these rows."""
        by_class: list[list[Subgroup]] = [[] for _ in range(n_classes)]
        values = next(iter(self.responses.respondents.subgroups.values()), None)
        if values is None:
            return by_class
        codes, weights = (
            values.codes[self.rows],
            self.responses.respondents.weights[self.rows],
        )
        for code, name in enumerate(values.categories):
            if len(inside := np.flatnonzero(codes == code)):
                counts = tally(classes[inside], n_classes, weights[inside])
                for found, count in zip(by_class, counts, strict=True):
                    found.append(
                        Subgroup(str(name), count.people, len(inside), count.share, count.interval)
                    )
        return by_class
