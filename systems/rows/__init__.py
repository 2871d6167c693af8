"""SEED: rows, five phases, Drive and momentum. `rules.py` lists its Processors."""
