"""What a fit found, apart from the model itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pandas as pd

from dissoi.results.sides import Discovery, Inference


@dataclass(frozen=True, repr=False)
class FitRecord:
    discovery: Discovery | None
    inference: Inference | None
    accuracy: float | None  # balanced, on given sides that were held out
    rows: pd.DataFrame  # a line per input row
    restarts: pd.DataFrame  # a line per restart, of every grid point
    topics: pd.DataFrame  # a line per topic and side
    scores: pd.DataFrame  # a line per grid point
    traces: pd.DataFrame  # restart, sweep, log_likelihood
    notes: list[str]
    grid: Mapping[str, Self]  # by folder name, such as "ngrams-8"; empty for a single point
