"""Tempo's files."""
