"""`learn` and `exploit`: training a player, measuring it, and telling its habits."""
