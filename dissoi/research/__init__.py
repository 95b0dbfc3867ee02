"""Scores, the classic selectors, and restarts on a cluster."""
