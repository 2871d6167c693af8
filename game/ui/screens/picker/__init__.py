"""Choosing a fight."""
