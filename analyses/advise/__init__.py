"""`advise`: which move to make in a position."""
