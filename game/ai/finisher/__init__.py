"""Finisher's AI."""
