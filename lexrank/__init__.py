"""Comparative LexRank and the other sentence selectors."""
