"""What a fit of the sides hands on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dissoi.answers.assignment import Assignment
from dissoi.results.sides import Discovery, Inference
from dissoi.sides.model import SideModel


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
