"""A folder for each game, with its rule keys in `keys.py` and its moves in `machine.py`."""
