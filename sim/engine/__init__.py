"""What every game is built from, and the interface through which all other code knows it."""
