"""How choices are made in Old Maid, and its built-in players."""
