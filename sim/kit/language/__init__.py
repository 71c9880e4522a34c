"""What a game is written with: its base class, its declarations, and the values that its code meets."""
