"""What a group of chains knows, in the form that its kernel works on."""

from typing import NamedTuple

import numpy as np


class State(NamedTuple):
    """The last axis is the lane. The shapes are those for a chain in each lane."""

    tokens: np.ndarray  # [token]: its state
    totals: np.ndarray  # int32 [state]
    documents: np.ndarray  # int32 [document, K topics + background + A viewpoints]
    generators: np.ndarray  # int32 [4]
