"""What a game of the kit is made of. Users import its public names from `simcards.kit`."""
