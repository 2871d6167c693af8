"""Save slots, and checking what they hold."""
