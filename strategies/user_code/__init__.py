"""A user's Python: loading it, hashing it, trying it out, and saying what is wrong with it."""
