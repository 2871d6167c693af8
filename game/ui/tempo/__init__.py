"""The view of Tempo."""
