"""From the scouts to a split of the answers and its rivals."""

import numpy as np
from scipy import special

from dissoi.sides import hints
from dissoi.sides.linear import Weighting, as_clusters
from dissoi.sides.refining import SAME_SPLIT, overlap, refine
from dissoi.sides.sample import Sample
from dissoi.sides.verdict import Discovered, judge
from tam.consensus import find_consensus, find_rivals, found_by

_LONG = 0.5
_MOST_REFINED_SCOUTS = 64
_SHORT_VARIANCE = 0.5
_MOST_SPLITS = 4


def discover(sample: Sample, scouts: np.ndarray, wanted: int, seed: int) -> Discovered:
    """`scouts` is P(viewpoint | document) per restart."""
    scouts = np.array([sample.groups.levelled(scout) for scout in scouts])
    consensus = find_consensus(scouts, _hints(sample))
    shared = [consensus.viewpoints, *find_rivals(scouts, consensus.viewpoints)]
    if sample.longness >= _LONG:
        ranked, is_plain = refine(sample, [*shared, *scouts[:_MOST_REFINED_SCOUTS]], seed)
    else:
        ranked, is_plain = [as_clusters(scores, _SHORT_VARIANCE) for scores in shared], False
    splits: list[np.ndarray] = []
    for logits in (_largest_first(each, sample.people) for each in ranked):
        if len(splits) < _MOST_SPLITS and _is_worth_offering(logits, splits, scouts):
            splits.append(logits)
    return judge(sample, scouts, splits, consensus.agreement, wanted, first_is_plain=is_plain)


def _hints(sample: Sample) -> np.ndarray | None:
    """A short answer gives the scouts little to go on, so other evidence votes with them."""
    if sample.longness == 1:
        return None
    wording = hints.wording(sample, Weighting(1.5, 0, 0.6), 10).columns(1)
    return np.column_stack([1.5 * (1 - sample.longness) * wording, hints.tone(sample) * [1.3, 1]])


def _is_worth_offering(logits: np.ndarray, better: list[np.ndarray], scouts: np.ndarray) -> bool:
    """It must be new and, past the runner-up, found by some restart."""
    if any(overlap(logits, other) >= SAME_SPLIT for other in better):
        return False
    splits = [special.softmax(each, axis=1) for each in (*better, logits)]
    return len(better) < 2 or len(better) in found_by(scouts, splits)


def _largest_first(logits: np.ndarray, people: np.ndarray) -> np.ndarray:
    sizes = np.bincount(logits.argmax(axis=1), people, logits.shape[1])
    return logits[:, np.argsort(-sizes, kind="stable")]
