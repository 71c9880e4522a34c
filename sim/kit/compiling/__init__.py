"""From the Python of a game, or of a strategy for it, to functions that Numba can compile."""
