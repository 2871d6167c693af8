"""Generated fights, one after another."""
