"""Scores for texts and labels: tokenizes, calls `evaluation` and signs the result."""
