"""The commands that play hands. `pipeline.py` takes a spec through its steps, and `registry.py` lists the commands."""
