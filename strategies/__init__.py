"""The strategy interface and the built-in players, by game."""
