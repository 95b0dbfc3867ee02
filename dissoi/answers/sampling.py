"""The order in which documents are drawn when there are too many to use."""

import numpy as np

_DOCUMENTS_A_SIDE = 100


def draw_lots(
    people: np.ndarray,
    sizes: np.ndarray,
    room: float,
    sides: np.ndarray | None,
    seed: int,
) -> np.ndarray:
    """Per document, a lot from 0 to 1, or -1 where it is not left to chance. Take the lowest.

    `sizes` and `room` are in any one unit, such as words. A text that many sent moves a share by
    itself, and a small side must not be lost, so those go first, into half of the room at most.
    """
    # A stream of its own: a table may have been shuffled or made with the same seed.
    lots = np.random.default_rng([seed, len(people)]).random(len(people))
    priority = people * sizes.sum() / people.sum() / room
    if sides is not None:
        n = np.bincount(sides + 1)[sides + 1]
        priority = np.maximum(priority, (n < n.max() / 10) * _DOCUMENTS_A_SIDE / n / lots)
    n_first = ((priority >= 1) & (priority > np.median(priority))).sum()
    first = np.argsort(-priority, kind="stable")[:n_first]
    lots[first[np.cumsum(sizes[first]) <= room / 2]] = -1
    return lots
