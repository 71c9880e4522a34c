"""The strategy interface, its compiler, the built-in players and search."""
