"""Cards as numbers, by name, in sets and in a stock."""
