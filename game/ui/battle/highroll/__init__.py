"""The view of High Roll."""
