"""Scores for summaries and for clusterings."""
