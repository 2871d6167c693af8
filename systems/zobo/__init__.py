"""Season Zobo: simultaneous turns on a grid. `rules.py` lists its Processors."""
