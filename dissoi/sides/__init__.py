"""Finding the sides: from no labels, a few, or all."""
