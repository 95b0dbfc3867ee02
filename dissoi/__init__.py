"""What each side says, and where they answer each other."""

from importlib import import_module
from typing import Any

from dissoi.errors import refuse_hidden_libraries

__version__ = "0.1.0"

# Loaded on first use, so that `dissoi --help` imports neither Numba nor pandas.
_NAMES_IN = {
    "dissoi.errors": "InputError",
    "dissoi.research.extraction.extracts": "extract",
    "dissoi.research.extraction.selector": "Selector train_selector",
    "dissoi.parsing.feature_sets": "FEATURE_SETS",
    "dissoi.pipeline.audit": "audit",
    "dissoi.pipeline.fit": "fit",
    "dissoi.saved.model": "Model",
    "dissoi.pipeline.parse": "parse",
    "dissoi.writers.plots": "plot_agreement plot_grid plot_traces plot_words",
    "dissoi.pipeline.predict": "predict",
    "dissoi.research.scoring.codings": "score_codes",
    "dissoi.research.scoring.content": "score_pyramid score_sentences",
    "dissoi.research.scoring.labels": "score_restarts score_sides",
    "dissoi.research.scoring.rouge": "score_rouge",
    "dissoi.research.scoring.scores": "Scores",
    "dissoi.research.scoring.sources": "score_reference_free",
    "dissoi.research.scoring.statistics": "compare_scores correlate_scores score_interval",
    "dissoi.research.scoring.viewpoints": "score_coverage score_viewpoints",
    "dissoi.pipeline.suggest": "suggest",
    "dissoi.pipeline.summarize": "summarize",
    "dissoi.pipeline.summary": "Summary",
    "dissoi.pipeline.survey": "Survey",
    "dissoi.themes.choosing": "choose_topics",
    "dissoi.themes.scores": "score_topics topic_shares",
    "lexrank.comparative": "ComparativeLexRank",
    "tam.model": "TAM",
    "tam.priors": "Priors",
}
_HOME_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'dissoi' has no attribute {name!r}")
    refuse_hidden_libraries()
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
