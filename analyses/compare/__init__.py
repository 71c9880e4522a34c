"""`compare`: what kind of game a variant is."""
