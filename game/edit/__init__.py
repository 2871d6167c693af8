"""Changing a scenario file while keeping it as its author wrote it. Nothing here draws or saves."""
