"""`tune`: the best parameters of a strategy."""
