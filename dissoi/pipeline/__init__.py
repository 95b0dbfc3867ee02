"""One short function a verb, and the results that they return."""
