"""The player `search`, which works on any game's `Sampler`."""
