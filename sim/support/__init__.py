"""Errors, English, the terminal, TOML and the machine's resources. Nothing here knows a card."""
