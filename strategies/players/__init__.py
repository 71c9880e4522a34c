"""The built-in players: a module for each game, and one for each `expert`. Defining one there is all it takes."""
