"""The slides of the rules between fights."""
