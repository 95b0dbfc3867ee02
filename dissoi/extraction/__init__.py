"""Extractive summaries of single texts or of a whole column, by any of the selectors."""

from dissoi.extraction.extracts import Extracts, extract
from dissoi.extraction.selector import Selector, train_selector

__all__ = ["Extracts", "Selector", "extract", "train_selector"]
