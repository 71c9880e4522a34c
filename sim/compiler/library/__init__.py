"""Python's built-in types and functions, written in Python for the compiler, which types them as it does a user's."""
