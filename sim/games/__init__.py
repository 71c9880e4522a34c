"""A folder for each game, with its keys in `keys.py` and its moves in `machine.py`."""
