"""How choices are made in Cheat, and its built-in players."""
