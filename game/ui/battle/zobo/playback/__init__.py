"""Following a turn's events."""
