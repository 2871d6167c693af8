"""Demos of the rules between fights, played by the campaign's own code."""
