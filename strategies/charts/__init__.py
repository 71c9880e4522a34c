"""A chart as a player: what it looks at, how it moves, and its file."""
