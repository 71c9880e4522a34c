"""How choices are made in Go Fish, and its built-in players."""
