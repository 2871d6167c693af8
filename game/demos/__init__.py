"""Demos: scripted fights with captions and knobs."""
