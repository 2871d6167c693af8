"""Tempo's AI."""
