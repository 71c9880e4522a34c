"""How choices are made in Eights, and its built-in players."""
