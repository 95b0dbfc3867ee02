"""Who makes which point: what counting hands on to quoting and tabulating."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Frame:
    """The points, as the lines of frame.csv give them."""

    labels: list[str]
    examples: list[list[str]]  # per point; may be empty


@dataclass(frozen=True)
class Matches:
    """An entry for each row and point that it makes. Rows and points count from 0."""

    rows: np.ndarray
    points: np.ndarray
    similarity: np.ndarray
    start: np.ndarray  # the matching words are `text[start:end]` of that row
    end: np.ndarray
    is_copy: np.ndarray  # whether those words are a campaign's
