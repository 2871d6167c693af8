"""Fights made from a seed."""
