"""Finding, reading, layering and writing rule files."""
