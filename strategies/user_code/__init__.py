"""A user's strategy or effect: trying it out, and saying what is wrong with it."""
