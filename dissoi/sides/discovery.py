"""From the scouts to a split of the answers, and whether the same steps find it again."""

import numpy as np
from scipy import special

from dissoi.sides.groups import Groups
from dissoi.sides.linear import Likeness, Ridge, as_clusters, capped
from dissoi.sides.restarts import Resample
from tam.consensus import explained, find_consensus, found_by, shared_parts

_SPARE_AXES = 2  # for the subjects and styles that scouts mix into the sides
_SHARP = 0.25
_LEAST_CEILING, _CEILING_FOR_AGREEMENT = 1.6, 2  # log odds
_SAME_SPLIT = 0.4  # of one split's variation that another explains
_MOST_SPLITS = 4


def find_splits(scouts: np.ndarray, ridge: Ridge, groups: Groups) -> list[np.ndarray]:
    """Logits of the best split and its rivals, from P(viewpoint | document) per scout.

    Each scout proposes the part of its result that others share. The best proposal is the one
    in which each answer's group is best predicted from all the other answers.
    """
    n_groups, scouts = scouts.shape[2], np.array([groups.levelled(one) for one in scouts])
    proposals = [
        special.softmax(as_clusters(one, _SHARP), axis=1)
        for one in shared_parts(scouts, n_groups - 1 + _SPARE_AXES)
    ]
    splits: list[np.ndarray] = []
    for proposal in sorted(proposals, key=lambda one: _unexplained(one, ridge)):
        logits = as_clusters(groups.levelled(ridge.held_out(proposal)), _SHARP)
        if not splits or (
            explained(np.array(splits), logits).max() < _SAME_SPLIT
            and len(splits) in found_by(scouts, [*splits, logits])
        ):
            splits.append(logits)
    return splits[:_MOST_SPLITS]


def recurrence(
    likeness: Likeness, split: np.ndarray, rank: int, resamples: list[Resample]
) -> float:
    """The share of a split's variation that discovery finds again in resamples of the answers."""
    shares = []
    for kept, scouts in resamples:
        splits = find_splits(scouts, likeness.ridge.among(kept), likeness.sample.groups.of(kept))
        shares.append(explained(np.array(splits[:rank]), split[kept]).max())
    return float(np.mean(shares))


def tempered(logits: np.ndarray, scouts: np.ndarray) -> np.ndarray:
    """No answer's group is surer than the split itself, which the scouts' agreement tells."""
    agreement = find_consensus(scouts).agreement
    return capped(logits, _LEAST_CEILING + _CEILING_FOR_AGREEMENT * agreement**2)


def _unexplained(proposal: np.ndarray, ridge: Ridge) -> float:
    members = np.eye(proposal.shape[1])[proposal.argmax(axis=1)]
    if not members.any(axis=0).all():
        return np.inf
    return float(((ridge.held_out(members) - members) ** 2).mean() / members.var(axis=0).mean())
