"""Recordings of fights."""
