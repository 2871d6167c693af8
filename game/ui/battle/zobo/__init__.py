"""The battle view for grid fights."""
