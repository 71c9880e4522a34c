"""Finding the best strategy that looks only at a few things."""
