"""Experiments and statistics: a question in, an answer of DataFrames and facts out. Nothing here stores or draws."""
