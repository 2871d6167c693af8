"""Demos on screen: the list of them, the player, and the editor of talks."""
