"""Makes a fight from a Tiled map."""
