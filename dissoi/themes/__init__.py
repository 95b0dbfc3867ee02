"""Themes: the topics that the answers share."""
