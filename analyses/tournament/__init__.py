"""`tournament`: which strategy is best."""
