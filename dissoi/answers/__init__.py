"""From a table and a question to the corpus of its answers."""
