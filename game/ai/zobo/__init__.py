"""The AI for grid fights."""
