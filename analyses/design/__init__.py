"""`design`: which rules give a wanted game."""
