"""What each side says, and where they answer each other."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that `dissoi --help` imports neither Numba nor pandas.
_HOME_OF = {
    "ComparativeLexRank": "lexrank.comparative",
    "FEATURE_SETS": "dissoi.feature_sets",
    "InputError": "dissoi.errors",
    "Model": "dissoi.model",
    "Priors": "tam.priors",
    "Summary": "dissoi.summary",
    "TAM": "tam.model",
    "Selector": "dissoi.extraction",
    "extract": "dissoi.extraction",
    "train_selector": "dissoi.extraction",
    "fit": "dissoi.fitting",
    "parse": "dissoi.parsing.parse_file",
    "predict": "dissoi.predicting",
    "summarize": "dissoi.summarizing",
}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'dissoi' has no attribute {name!r}")
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
