"""What each side says, and where they answer each other."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that `dissoi --help` imports neither Numba nor pandas.
_NAMES_IN = {
    "dissoi.errors": "InputError",
    "dissoi.extraction": "Selector extract train_selector",
    "dissoi.feature_sets": "FEATURE_SETS",
    "dissoi.fitting": "fit",
    "dissoi.model": "Model",
    "dissoi.parsing.parse_file": "parse",
    "dissoi.plots": "plot_agreement plot_traces plot_words",
    "dissoi.predicting": "predict",
    "dissoi.scoring.content": "score_pyramid score_sentences",
    "dissoi.scoring.labels": "score_restarts score_sides",
    "dissoi.scoring.rouge": "score_rouge",
    "dissoi.scoring.scores": "Scores",
    "dissoi.scoring.sources": "score_reference_free",
    "dissoi.scoring.statistics": "compare_scores correlate_scores score_interval",
    "dissoi.scoring.viewpoints": "score_coverage score_viewpoints",
    "dissoi.suggesting": "suggest",
    "dissoi.summarizing": "summarize",
    "dissoi.summary": "Summary",
    "lexrank.comparative": "ComparativeLexRank",
    "tam.model": "TAM",
    "tam.priors": "Priors",
}
_HOME_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'dissoi' has no attribute {name!r}")
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
