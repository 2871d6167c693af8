"""A fight on screen."""
