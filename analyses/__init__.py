"""Experiments and statistics: runs in, DataFrames out. Nothing here draws."""
