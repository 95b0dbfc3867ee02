"""Who makes which point: what counting hands on to quoting and tabulating."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

MAX_POINTS = 200
# The columns of an audit. Each point has one of its own, headed by TICK and its label.
CHECKED, SAMPLE, PROPOSED, TICK = "dissoi_checked", "dissoi_sample", "dissoi_proposed", "point:"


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
    coded: Sequence[int] = ()  # the rows whose points a person gave


@dataclass(frozen=True)
class Accuracy:
    """On coded rows that the model neither learnt from nor was calibrated on. None is unknown."""

    coded: int  # the rows to which a person gave the point, or any codes
    precision: float | None
    recall: float | None
    f1: float | None


def is_audit_column(header: str) -> bool:
    key = header.strip().lower().replace(" ", "_")
    return key in (CHECKED, SAMPLE, PROPOSED) or key.startswith(TICK)
