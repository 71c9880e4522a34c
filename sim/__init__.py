"""Cards, rule files, the games, and playing and storing hands."""
