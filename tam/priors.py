"""The model's pseudo-counts."""

from typing import NamedTuple


class Priors(NamedTuple):
    """Dirichlet and Beta pseudo-counts. The defaults are those of Paul, Zhai and Girju (2010)."""

    topic: float = 0.1  # a document's topic mixture
    viewpoint: float = 0.1  # a document's viewpoint mixture
    word: float = 0.01  # every word distribution
    background: float = 80.0  # level 0: the word depends on no topic
    topical: float = 20.0  # level 1
    neutral: float = 5.0  # route 0: the word depends on no viewpoint
    opinion: float = 5.0  # route 1
