"""Demos on screen: the list of them, the player, presenter mode, and their pictures."""
