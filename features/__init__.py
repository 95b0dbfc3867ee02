"""Text to sentences, tokens and dependency tuples, and those to sparse matrices."""
