"""Finisher's files."""
