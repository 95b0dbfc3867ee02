"""The libraries' estimators that are public."""

from lexrank.comparative import ComparativeLexRank
from tam.model import TAM
from tam.priors import Priors

__all__ = ["TAM", "ComparativeLexRank", "Priors"]
