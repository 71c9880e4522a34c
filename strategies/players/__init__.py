"""The built-in players, a module for each game. A strategy that is defined in one is all it takes."""
