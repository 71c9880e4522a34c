"""The player that learns: its network, its file, its training and its habits."""
