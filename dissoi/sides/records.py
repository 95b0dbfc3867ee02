"""How the sides came about. `Discovery` and `Inference` hold plain values, ready for JSON."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dissoi.assignment import Assignment
from dissoi.sides.model import SideModel


@dataclass(frozen=True)
class Split:
    """One way in which restarts divide the answers."""

    number: int  # the value for --split
    restarts: int  # how many found it
    shares: list[float]  # per group
    words: list[list[str]]  # per group


@dataclass(frozen=True)
class Discovery:
    agreement: float
    stable: bool
    verdict: str  # a sentence or two for a reader who knows no statistics
    split: int  # the one in use
    splits: list[Split]


@dataclass(frozen=True)
class Inference:
    labelled: int  # rows that taught the model
    inferred: int  # rows that it labelled
    accuracy: float | None  # balanced and cross-validated; None with too few labels
    verdict: str


@dataclass(frozen=True)
class FoundSides:
    assignment: Assignment
    model: SideModel
    discovery: Discovery | None
    inference: Inference | None
    accuracy: float | None  # on held-out given sides, also where none is inferred
    fitted: np.ndarray  # the documents that the restarts saw
    restarts: pd.DataFrame  # one line per restart
    traces: pd.DataFrame  # restart, sweep, log_likelihood
    settings: dict[str, object]  # the values in force, for the signature
    notes: list[str]  # any sampling or pruning
