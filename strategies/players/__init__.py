"""The built-in players, a module for each game and one for each `expert`. A strategy that is defined in one is all it takes."""
