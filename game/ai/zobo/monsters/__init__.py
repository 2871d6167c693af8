"""Planning a monster's turn."""
