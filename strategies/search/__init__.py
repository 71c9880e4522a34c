"""The player `search`, and the rollouts that it shares with `advise`."""
