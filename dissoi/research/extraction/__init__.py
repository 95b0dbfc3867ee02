"""Extractive summaries of single texts or of a whole column, by any of the selectors."""
