"""Demos as slides: a caption, and a large picture of what it is about. The window and exports draw these."""
