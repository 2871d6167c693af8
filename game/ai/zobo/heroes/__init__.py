"""Planning a hero's turn."""
